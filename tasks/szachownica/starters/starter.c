/* Szachownica. Test it with: gridproof judge szachownica FILE.c */
#include <stdio.h>

int main(void) {
    int n, cut[3]; /* Cells count from 1, row by row. */
    if (scanf("%d %d %d %d", &n, &cut[0], &cut[1], &cut[2]) != 4) return 1;

    /* TODO: print NIE, or a line for each domino, with the numbers of its two cells. */

    return 0;
}
