/* The Polish spellings, not get_position or get_rotation; and debug output. */
#include <stdio.h>
#include "tetris_c.h"
static const int shapes[3][4] = {{07, 0111, 07, 0111}, {03, 011, 03, 011}, {013, 023, 032, 031}};
static char lost[4096];
static int well, move;

static int choose(int cells, int figure) {
    for (move = 0; move < 12; move++) {
        int shape = shapes[figure][move / 3], x = move % 3, rest = 4, next = 0;
        if (x > 0 && (shape << (x - 1) | shape) & 0444) continue;
        while (rest > 0 && !(cells & shape << (x + 3 * rest - 3))) rest--;
        int all = cells | shape << (x + 3 * rest);
        for (int y = 3; y >= 0; y--)
            if ((all >> 3 * y & 7) != 7) next = next * 8 + (all >> 3 * y & 7);
        if (all < 4096 && !lost[next]) return next;
    }
    return -1;
}

void init(int n) {
    printf("playing %d figures\n", n);
    for (int changed = 1; changed--;)
        for (int cells = 0; cells < 4096; cells++)
            if (!lost[cells] && (choose(cells, 0) < 0 || choose(cells, 1) < 0 || choose(cells, 2) < 0)) lost[cells] = changed = 1;
}
void new_figure(int figure_type) { well = choose(well, figure_type - 1), printf("well %d\n", well), fflush(stdout); }
int getPosition() { return move % 3; }
int getRotation() { return move / 3; }
