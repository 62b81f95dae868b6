/* The judge's grader for C and C++. It keeps the protocol's two channels to itself: the solution
 * reads nothing, and what it prints goes to standard error. */
#include <stdio.h>
#include <unistd.h>

#ifndef GRIDPROOF_PACKAGE
#include "tetris_c.h"
#else
/* Another judge links this file to every program alike, so all that it defines is weak. Each
 * function below stands in for one that the solution lacks, and tries its next possible name. */
#define WEAK __attribute__((weak))

static int missing(const char *name) {
    fprintf(stderr, "grader: the solution has no %s\n", name);
    _exit(2);
}

#ifdef __cplusplus
namespace with_header {
#endif
#include "tetris_c.h"
WEAK void init(int n) { (void)n, missing("init"); }
WEAK void new_figure(int type) { (void)type, missing("new_figure"); }
WEAK int getPosition(void) { return missing("get_position"); }
WEAK int getRotation(void) { return missing("get_rotation"); }
WEAK int get_position(void) { return getPosition(); }
WEAK int get_rotation(void) { return getRotation(); }
#ifdef __cplusplus
}
/* Without the header, a C++ solution's names are mangled. */
WEAK void init(int n) { with_header::init(n); }
WEAK void new_figure(int type) { with_header::new_figure(type); }
WEAK int getPosition() { return with_header::get_position(); }
WEAK int getRotation() { return with_header::get_rotation(); }
WEAK int get_position() { return getPosition(); }
WEAK int get_rotation() { return getRotation(); }
#endif
#endif

#undef main

static FILE *figures, *moves;

static void take_channels(void) {
    if (moves) return;
    figures = fdopen(dup(0), "r");
    moves = fdopen(dup(1), "w");
    if (!freopen("/dev/null", "r", stdin) || dup2(2, 1) < 0) _exit(2);
}

/* Named for the alias below, which C++ would mangle. */
static int play(void) __asm__("gridproof_play");

static int play(void) {
    int n, index, type, position, rotation;
    take_channels();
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

/* The constructors run before the solution's own. A program whose own main wins keeps its channels. */
#ifndef GRIDPROOF_PACKAGE
int main(void) { return play(); }
__attribute__((constructor(101))) static void start(void) { take_channels(); }
#elif defined __ELF__
WEAK int main(void) __attribute__((alias("gridproof_play")));
__attribute__((constructor(101))) static void start(void) {
    int (*volatile entry)(void) = main;
    if (entry == play) take_channels();
}
#else
WEAK int main(void) { return play(); }
#endif
