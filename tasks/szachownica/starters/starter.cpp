// Szachownica. Test it with: gridproof judge szachownica FILE.cpp
#include <iostream>

int main() {
    int n, cut[3];  // Cells count from 1, row by row.
    std::cin >> n >> cut[0] >> cut[1] >> cut[2];

    // TODO: print NIE, or a line for each domino, with the numbers of its two cells.
}
