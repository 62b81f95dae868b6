// Klasy: the format and the bounds of a test.
#include "../../../crates/judge/src/export/programs/input.h"

void validate(int group) {
    int n = read_number("n", 2, group == 1 ? 100 : group == 2 ? 1000 : 5000, ' ');
    std::string heading = read_word("the heading", ' '), turn = read_word("the turn", '\n');
    require(heading == "POLNOC" || heading == "WSCHOD" || heading == "POLUDNIE" || heading == "ZACHOD",
            "POLNOC, WSCHOD, POLUDNIE or ZACHOD");
    require(turn == "PRAWO" || turn == "LEWO", "PRAWO or LEWO");
    int west = read_number("x1", 1, n, ' '), east = read_number("x2", west, n, ' ');
    int south = read_number("y1", 1, n, ' '), north = read_number("y2", south, n, '\n');
    require((east - west) * (north - south) <= 1000000, "(x2 - x1) * (y2 - y1) <= 1000000");
}
