#include <string>
#include "../testlib.h"
int main(int argc, char **argv) {
    registerGen(argc, argv, 1);
    std::string s;
    for (int pairs = rnd.next(1, atoi(argv[1])); pairs--;) s += rnd.next(2) ? "()" : "[]";
    shuffle(s.begin(), s.end());
    printf("%zu\n%s\n", s.size(), s.c_str());
}
