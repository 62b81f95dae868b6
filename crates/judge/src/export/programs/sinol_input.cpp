// Sinol input verifier: inwer NAME < TEST. The number in a name such as abc2a.in is the test's group.
#include <cstdlib>

#include "input.h"

int main(int count, char** arguments) {
    std::string name = count > 1 ? arguments[1] : "";
    name.erase(0, name.rfind('/') + 1);
    name.erase(0, name.find_first_of("0123456789"));
    // Tests named like abc1ocen.in are examples too.
    std::string fault = input_fault(name.find("ocen") == name.npos ? std::atoi(name.c_str()) : 0);
    std::puts(fault.empty() ? "OK" : fault.c_str());
    return fault.empty() ? 0 : 1;
}
