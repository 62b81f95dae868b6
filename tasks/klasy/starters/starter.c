/* Klasy. Test it with: gridproof judge klasy FILE.c */
#include <stdio.h>

int main(void) {
    int n, x1, x2, y1, y2;
    char heading[9]; /* POLNOC, WSCHOD, POLUDNIE or ZACHOD */
    char turn[6];    /* PRAWO or LEWO */
    if (scanf("%d %8s %5s %d %d %d %d", &n, heading, turn, &x1, &x2, &y1, &y2) != 7) return 1;

    /* TODO: print a line for each row from y2 down to y1, with the numbers in columns x1 to x2. */

    return 0;
}
