#include <stdio.h>

int n, place, a[502];
char kind;

int main(int argc, char **argv) {
    FILE *input = fopen(argv[1], "r");
    fscanf(input, "%d", &n);
    for (int i = 1; i <= n; i++) fscanf(input, "%d", &a[i]);
    for (int reply = n; printf("%d\n", reply), fflush(stdout), 1; reply = a[place]) {
        if (scanf(" %c %d", &kind, &place) < 2 || place < 1 || place > n) return 1;
        if (kind == '!') return a[place] < a[place - 1] || a[place] < a[place + 1];
    }
}
