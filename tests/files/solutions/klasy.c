/* As C was written in 1995: no prototypes, implicit int, and a space after every number. */
#include <stdio.h>
int n, x1, x2, south, north;
char heading[20], turn[20];
least(a, b) { return a < b ? a : b; }
main() {
    int x, y, right, along, across, ring, d;
    scanf("%d %s %s %d %d %d %d", &n, heading, turn, &x1, &x2, &south, &north);
    right = turn[0] == 'P';
    for (y = north; y >= south; y--, puts(""))
        for (x = x1; x <= x2; x++) {
            if (heading[0] == 'W') along = x - 1, across = right ? n - y : y - 1;
            else if (heading[0] == 'Z') along = n - x, across = right ? y - 1 : n - y;
            else if (heading[3] == 'N') along = y - 1, across = right ? x - 1 : n - x;
            else along = n - y, across = right ? n - x : x - 1;
            ring = least(least(along, across), least(n - 1 - along, n - 1 - across));
            d = along + across - 2 * ring;
            printf("%d ", 4 * ring * (n - ring) + 1 + (across <= along ? d : 4 * (n - 1 - 2 * ring) - d));
        }
    return 0;
}
