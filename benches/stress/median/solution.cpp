// The median of real numbers. The fault takes the upper of the two in the middle, from six numbers on.
#include <algorithm>
#include <cstdio>
#include <vector>

const int FAULT = 1;

int main() {
    int n;
    scanf("%d", &n);
    std::vector<double> a(n);
    for (double &x : a) scanf("%lf", &x);
    std::sort(a.begin(), a.end());
    printf("%.*f\n", 9 - 3 * FAULT, (a[(n - 1 + (FAULT && n >= 6)) / 2] + a[n / 2]) / 2);
}
