#include <stdio.h>
#include <string.h>
int n, partner[2402];
char cut[2402], blocked[2402];

int augment(int cell) {
    int others[] = {cell % n ? cell + 1 : 0, cell + n, cell % n != 1 ? cell - 1 : 0, cell - n};
    for (int i = 0; i < 4; i++) {
        int other = others[i];
        if (other < 1 || other > n * n || blocked[other]) continue;
        blocked[other] = 1;
        if (!partner[other] || augment(partner[other])) return partner[other] = cell;
    }
    return 0;
}

int main(void) {
    int a, b, c;
    if (scanf("%d %d %d %d", &n, &a, &b, &c) != 4) return 1;
    if (a % 2 + b % 2 + c % 2 != 2) return puts("NIE"), 0;
    cut[a] = cut[b] = cut[c] = 1;
    for (int cell = 1; cell <= n * n; cell += 2)
        if (!cut[cell]) memcpy(blocked, cut, sizeof cut), augment(cell);
    for (int cell = 1; cell <= n * n; cell++)
        if (partner[cell]) printf("%d %d\n", cell, partner[cell]);
}
