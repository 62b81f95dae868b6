/* The cheapest walk across a square, right and down. The fault takes the cheaper next cell. */
#include <stdio.h>
const int FAULT = 1;
int n, cell[31][31], rest[31][31];
int main(void) {
    scanf("%d", &n);
    for (int i = 0; i < n * n; i++) scanf("%d", &cell[i / n][i % n]);
    int(*guide)[31] = FAULT ? cell : rest;
    for (int y = n; y--;)
        for (int x = n; x--;) {
            int down = x == n - 1 || (y < n - 1 && guide[y + 1][x] < guide[y][x + 1]);
            rest[y][x] = cell[y][x] + rest[y + down][x + !down];
        }
    printf("%d\n", rest[0][0]);
}
