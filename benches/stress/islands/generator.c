#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    srand(atoi(argv[1]));
    int height = rand() % 30 + 1, width = rand() % 30 + 1;
    printf("%d %d\n", height, width);
    for (int y = 0; y < height; y++, puts(""))
        for (int x = 0; x < width; x++) putchar(rand() % 4 ? '.' : '#');
}
