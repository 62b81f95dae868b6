// The maxima of ranges. The fault skips the fifth number of each.
#include <cstdio>
const int FAULT = 1;
int n, q, a[501], l, r;
int main() {
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) scanf("%d", a + i);
    while (q-- && scanf("%d %d", &l, &r)) {
        int best = 0;
        for (int i = l; i <= r; i++)
            if (a[i] > best && !(FAULT && i == l + 4)) best = a[i];
        printf("%d\n", best);
    }
}
