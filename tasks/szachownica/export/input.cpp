// Szachownica: the format and the bounds of a test.
#include "../../../crates/judge/src/export/programs/input.h"

void validate(int) {
    int n = read_number("n", 3, 49, ' ');
    require(n % 2 == 1, "an odd n");
    int a = read_number("a", 1, n * n, ' '), b = read_number("b", 1, n * n, ' '), c = read_number("c", 1, n * n, '\n');
    require(a != b && b != c && a != c, "three different cells");
}
