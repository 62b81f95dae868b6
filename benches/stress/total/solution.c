/* The sum of an array. The fault overflows. */
#include <stdio.h>
const int FAULT = 1;
int main(void) {
    long long n, x, sum = 0;
    for (scanf("%lld", &n); n-- && scanf("%lld", &x);) sum += x;
    printf("%lld\n", FAULT ? (int)sum : sum);
}
