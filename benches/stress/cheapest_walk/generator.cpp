#include <bits/stdc++.h>
using namespace std;
int main(int, char **argv) {
    mt19937_64 rng(stoull(argv[1]));
    int side = uniform_int_distribution<int>(1, 30)(rng);
    uniform_int_distribution<long long> cost(1, 1000);
    cout << side << "\n";
    for (int i = 1; i <= side * side; i++) cout << cost(rng) << " \n"[i % side == 0];
}
