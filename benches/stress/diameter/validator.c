#include <stdio.h>
int n, u, v, above[501];
int root(int x) { return above[x] ? root(above[x]) : x; }
int main(void) {
    if (scanf("%d", &n) != 1 || n < 2 || n > 500) return 1;
    for (int i = 1; i < n; above[root(u)] = root(v), i++)
        if (scanf("%d %d", &u, &v) != 2 || u < 1 || v < 1 || u > n || v > n || root(u) == root(v)) return 1;
    return scanf("%d", &u) != EOF;
}
