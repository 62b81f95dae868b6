#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    srand(time(0));
    int n = 1 + rand() % 500;
    printf("%d\n", n);
    while (n--) printf("%d\n", rand() % 1000);
}
