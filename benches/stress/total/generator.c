#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    srand(atoi(argv[2]));
    printf("%d\n", n);
    for (int i = 1; i <= n; i++) printf("%d%c", rand() % 100000000 + 1, i < n ? ' ' : '\n');
}
