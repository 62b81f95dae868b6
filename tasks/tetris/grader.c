/* The sample grader for C and C++: plays the four functions in the task's text form. */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
#include "tetris.h"
#else
#include "tetris_c.h"
#endif

static int next_number(void) {
    int number;
    if (scanf("%d", &number) != 1) {
        fputs("grader: expected n, then n types\n", stderr);
        exit(2);
    }
    return number;
}

int main(void) {
    int n = next_number();
    init(n);
    while (n-- > 0) {
        int position;
        new_figure(next_number());
        position = get_position();
        printf("%d %d\n", position, get_rotation());
        fflush(stdout);
    }
    return 0;
}
