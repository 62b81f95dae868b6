/* Mini Tetris. Test it with: gridproof judge tetris FILE.c
 * The judge adds main, and calls these four functions. */
#include "tetris.h"

static int position; /* 0 to 2: the leftmost column of the rotated figure */
static int rotation; /* 0 to 3 quarter turns counter-clockwise */

void init(int n) {
    /* TODO: start with an empty well. There will be n figures. */
}

void new_figure(int figure_type) {
    /* TODO: choose a move for this figure, of type 1, 2 or 3. */
    position = 0;
    rotation = 0;
}

int get_position(void) { return position; }

int get_rotation(void) { return rotation; }
