/* Any two places whose numbers add up to the target. The fault may take one place twice. */
#include <stdio.h>

enum { FAULT = 1 };
int n, target, a[400];

int main(void) {
    scanf("%d %d", &n, &target);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    for (int i = 0; i < n; i++)
        for (int j = i + 1 - FAULT; j < n; j++)
            if (a[i] + a[j] == target) return !printf("%d %d\n", i + 1, j + 1);
}
