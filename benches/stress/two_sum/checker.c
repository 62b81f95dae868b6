#include <stdio.h>

int n, target, a[401], i, j;

int main(int argc, char **argv) {
    FILE *input = fopen(argv[1], "r");
    fscanf(input, "%d %d", &n, &target);
    for (int k = 1; k <= n; k++) fscanf(input, "%d", &a[k]);
    fscanf(fopen(argv[2], "r"), "%d %d", &i, &j);
    puts(1 <= i && i < j && j <= n && a[i] + a[j] == target ? "OK" : "WRONG");
}
