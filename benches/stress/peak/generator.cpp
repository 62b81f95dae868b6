#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>

int main() {
    unsigned seed;
    std::cin >> seed;
    std::minstd_rand engine(seed);
    engine.discard(3);
    std::vector<int> a(std::uniform_int_distribution<>(1, 500)(engine));
    std::iota(a.begin(), a.end(), 1);
    std::shuffle(a.begin(), a.end(), engine);
    std::cout << a.size() << "\n";
    for (int x : a) std::cout << x << "\n";
}
