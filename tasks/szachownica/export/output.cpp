// Szachownica: accepts any tiling, and NIE only where there is none.
#include <vector>

#include "../../../crates/judge/src/export/programs/output.h"

void judge(std::FILE* test, Output& output, std::FILE*) {
    int n, a, b, c;
    require_of_jury(std::fscanf(test, "%d %d %d %d", &n, &a, &b, &c) == 4);
    std::string first_word = output.word();
    if (first_word == "NIE") {
        // A tiling exists exactly when the cuts leave as many odd cells as even ones.
        if (a % 2 + b % 2 + c % 2 == 2) output.reject("found NIE, but there is a tiling");
        return;
    }
    std::vector<char> taken(n * n + 1);
    taken[a] = taken[b] = taken[c] = true;
    for (int domino = 0; domino < (n * n - 3) / 2; domino++) {
        int one = output.number(domino == 0 ? first_word : output.word(), "a cell from", 1, n * n);
        int other = output.number(output.word(), "a cell from", 1, n * n);
        if (std::abs((one - 1) / n - (other - 1) / n) + std::abs((one - 1) % n - (other - 1) % n) != 1)
            output.reject("the two cells share no side");
        for (int cell : {one, other}) {
            if (taken[cell]) output.reject("the cell " + std::to_string(cell) + " is cut out or already covered");
            taken[cell] = true;
        }
        output.end_line();
    }
}
