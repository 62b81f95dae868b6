// Mini Tetris: deals each figure only after the last one is placed, and stops at the first wrong move.
#include <algorithm>
#include <vector>

#include "../../../crates/judge/src/export/programs/output.h"

// Rows from the bottom up. Bit x of a row is column x.
using Rows = std::vector<int>;

const int FULL_ROW = 7;
const std::size_t HEIGHT = 4;
const Rows SHAPES[3][4] = {
    {{7}, {1, 1, 1}, {7}, {1, 1, 1}},
    {{3}, {1, 1}, {3}, {1, 1}},
    {{3, 1}, {3, 2}, {2, 3}, {1, 3}},
};

bool overlaps(const Rows& well, const Rows& figure, std::size_t bottom) {
    for (std::size_t row = 0; row < figure.size() && bottom + row < HEIGHT; row++)
        if (well[bottom + row] & figure[row]) return true;
    return false;
}

void judge(std::FILE* test, Output& output, std::FILE* to_solution) {
    int n, type;
    require_of_jury(std::fscanf(test, "%d", &n) == 1);
    std::fprintf(to_solution, "%d\n", n);
    Rows well(HEIGHT);
    for (int index = 0; index < n; index++) {
        require_of_jury(std::fscanf(test, "%d", &type) == 1 && 1 <= type && type <= 3);
        std::fprintf(to_solution, "%d\n", type);
        std::fflush(to_solution);
        int position = output.number(output.word(), "a position from", 0, 2);
        Rows figure = SHAPES[type - 1][output.number(output.word(), "a rotation from", 0, 3)];
        for (int& row : figure) {
            row <<= position;
            if (row > FULL_ROW) output.reject("the figure sticks out sideways");
        }
        std::size_t bottom = HEIGHT;
        while (bottom > 0 && !overlaps(well, figure, bottom - 1)) bottom--;
        if (bottom + figure.size() > HEIGHT) output.reject("the figure comes to rest above the fourth row");
        for (int row : figure) well[bottom++] |= row;
        std::fill(std::remove(well.begin(), well.end(), FULL_ROW), well.end(), 0);
        output.end_line();
    }
}
