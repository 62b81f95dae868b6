// The longest rising subsequence of a permutation. The fault always goes on to the nearest greater number.
#include <cstdio>
const int FAULT = 1;
int n, p[500], from[500], best;
int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", p + i);
    for (int i = n; i--;) {
        for (int j = i + 1; j < n && !(FAULT && from[i]); j++)
            if (p[j] > p[i] && from[j] > from[i]) from[i] = from[j];
        if (++from[i] > best) best = from[i];
    }
    printf("%d\n", best);
}
