#include <iostream>
#include <random>
std::mt19937_64 rng;
int between(int low, int high) { return low + rng() % (high - low + 1); }
int main(int, char **argv) {
    rng.seed(std::stoi(argv[1]));
    int cases = between(1, 30);
    std::cout << cases << "\n";
    while (cases--) {
        int n = between(1, 40);
        std::cout << n << "\n";
        while (n--) std::cout << between(1, 100000) << " \n"[!n];
    }
}
