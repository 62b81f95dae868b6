#include <iostream>
#include <random>

int main() {
    std::default_random_engine engine(std::random_device{}());
    int n = 1 + engine() % 500;
    std::cout << n << "\n";
    for (int i = 0; i < n; i++) std::cout << std::uniform_real_distribution<>(0, 1000)(engine) << "\n";
}
