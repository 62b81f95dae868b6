#include <bits/stdc++.h>
using namespace std;
int main(int, char **argv) {
    mt19937 rng(atoi(argv[1]));
    vector<int> p(rng() % 500 + 1);
    iota(p.begin(), p.end(), 1);
    shuffle(p.begin(), p.end(), rng);
    cout << p.size() << "\n";
    for (int x : p) cout << x << " ";
}
