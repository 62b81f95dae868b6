// Sinol checker: chk TEST OUTPUT ANSWER
#include "output.h"

int main(int count, char** arguments) {
    require_of_jury(count >= 3);
    std::string fault = output_fault(std::fopen(arguments[1], "r"), std::fopen(arguments[2], "r"), nullptr);
    std::printf(fault.empty() ? "OK\n%s\n100\n" : "WRONG\n%s\n0\n", fault.c_str());
}
