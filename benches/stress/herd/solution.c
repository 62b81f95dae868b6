/* How many cows can see past all those before them, in files. The fault forgets all but the last two. */
#include <stdio.h>

enum { FAULT = 1 };
int n, seen, height[500];

int main(void) {
    freopen("herd.in", "r", stdin);
    freopen("herd.out", "w", stdout);
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        int is_tallest = scanf("%d", &height[i]);
        for (int j = FAULT && i > 2 ? i - 2 : 0; j < i; j++) is_tallest &= height[j] < height[i];
        seen += is_tallest;
    }
    printf("%d\n", seen);
}
