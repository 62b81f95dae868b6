#include <bits/stdc++.h>
using namespace std;
int main(int, char **argv) {
    mt19937 rng(atoi(argv[1]));
    auto between = [&](int low, int high) { return uniform_int_distribution<>(low, high)(rng); };
    int n = between(2, 200), m = between(1, min(400, n * (n - 1) / 2));
    set<pair<int, int>> edges;
    cout << n << " " << m << "\n";
    while ((int)edges.size() < m) {
        int u = between(1, n), v = between(1, n);
        if (u != v && edges.insert(minmax(u, v)).second) cout << u << " " << v << " " << between(1, 100) << "\n";
    }
}
