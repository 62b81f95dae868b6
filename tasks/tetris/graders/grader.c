/* The judge's grader for C and C++. It keeps the protocol's two channels to itself: the solution
 * reads nothing, and what it prints goes to standard error. */
#include <stdio.h>
#include <unistd.h>

#include "tetris_c.h"

#undef main

static FILE *figures, *moves;

/* Runs before the solution's own static constructors. */
__attribute__((constructor(101))) static void take_channels(void) {
    figures = fdopen(dup(0), "r");
    moves = fdopen(dup(1), "w");
    if (!freopen("/dev/null", "r", stdin) || dup2(2, 1) < 0) _exit(2);
}

int main(void) {
    int n, index, type, position, rotation;
    if (fscanf(figures, "%d", &n) != 1) return 0;
    init(n);
    for (index = 0; index < n && fscanf(figures, "%d", &type) == 1; index++) {
        new_figure(type);
        /* The two may be called in either order, and more than once. */
        if (index % 2) rotation = get_rotation(), position = get_position();
        else position = get_position(), rotation = get_rotation();
        if (index % 3 == 2 && (position != get_position() || rotation != get_rotation())) fputs("changed-when-asked-again ", moves);
        fprintf(moves, "%d %d\n", position, rotation);
        fflush(moves);
    }
    return 0;
}
