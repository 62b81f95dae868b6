/* How many different numbers each case has. The fault remembers the cases before. */
#include <stdio.h>
const int FAULT = 1;
int cases, n, x, count, seen[100001];
int main(void) {
    for (scanf("%d", &cases); cases && scanf("%d", &n); cases--) {
        for (count = 0; n-- && scanf("%d", &x); seen[x] = cases) count += FAULT ? !seen[x] : seen[x] != cases;
        printf("%d\n", count);
    }
}
