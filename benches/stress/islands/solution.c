/* How many islands a map has. The fault never walks up. */
#include <stdio.h>
const int FAULT = 1;
char map[33][33];
int sink(int y, int x) {
    if (map[y][x] != '#') return 0;
    map[y][x] = '.';
    return 1 + sink(y + 1, x) + sink(y, x - 1) + sink(y, x + 1) + (FAULT ? 0 : sink(y - 1, x));
}
int main(void) {
    int height, width, count = 0;
    scanf("%d %d", &height, &width);
    for (int y = 1; y <= height; y++) scanf("%s", map[y] + 1);
    for (int y = 1; y <= height; y++)
        for (int x = 1; x <= width; x++) count += sink(y, x) > 0;
    printf("%d\n", count);
}
