// Kattis input validator: validate GROUP < TEST
#include <cstdlib>

#include "input.h"

int main(int count, char** arguments) {
    std::string fault = input_fault(count > 1 ? std::atoi(arguments[1]) : 0);
    if (fault.empty()) return 42;
    std::fprintf(stderr, "%s\n", fault.c_str());
    return 43;
}
