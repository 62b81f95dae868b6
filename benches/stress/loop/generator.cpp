#include <iostream>
#include <random>

int main(int argc, char **argv) {
    std::mt19937 engine(atoi(argv[1]));
    int n = 1 + engine() % 10;
    std::cout << n << "\n";
    while (n--) std::cout << engine() % 100 << "\n";
}
