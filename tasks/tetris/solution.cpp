// Mini Tetris: stay inside the greatest safe set of wells. See editorial.md.
// A well is a bitboard: the cell in column x of row y, from the bottom, is bit 3y + x.
#include <vector>

#include "tetris.h"

namespace {
const int WELLS = 1 << 12;
const int SHAPES[3][4] = {{07, 0111, 07, 0111}, {03, 011, 03, 011}, {013, 023, 032, 031}};
std::vector<bool> safe;
int well, position, rotation;

// The well after a shape has fallen into it; WELLS or more if that loses.
int fall(int cells, int shape) {
    int rest = 4, next = 0;
    while (rest > 0 && !(cells & shape << 3 * (rest - 1))) rest--;
    cells |= shape << 3 * rest;
    if (cells >= WELLS) return WELLS;
    for (int y = 6; y >= 0; y--)
        if ((cells >> 3 * y & 7) != 7) next = next * 8 + (cells >> 3 * y & 7);
    return next;
}

// Sets the move to the lowest safe well, and returns that well; WELLS if there is none.
int choose(int cells, int figure) {
    int best = WELLS;
    for (int turns = 0; turns < 4; turns++)
        for (int x = 0, shape = SHAPES[figure][turns];; x++, shape <<= 1) {
            int next = fall(cells, shape);
            if (next < best && safe[next]) best = next, position = x, rotation = turns;
            if (shape & 0444) break;
        }
    return best;
}
}  // namespace

void init(int) {
    safe.assign(WELLS, true);
    for (bool changed = true; changed;) {
        changed = false;
        for (int cells = 0; cells < WELLS; cells++)
            for (int figure = 0; figure < 3; figure++)
                if (safe[cells] && choose(cells, figure) == WELLS) safe[cells] = false, changed = true;
    }
    well = 0;
}

void new_figure(int figure_type) { well = choose(well, figure_type - 1); }

int get_position() { return position; }

int get_rotation() { return rotation; }
