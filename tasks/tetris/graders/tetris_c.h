/* The four functions that a solution defines, for C and C++; the judge also offers it as tetris.h. */
#ifndef GRIDPROOF_TETRIS_H
#define GRIDPROOF_TETRIS_H

#ifdef __cplusplus
extern "C" {
#endif

void init(int n);
void new_figure(int figure_type);

/* Define either spelling of each. */
int get_position(void), getPosition(void);
int get_rotation(void), getRotation(void);

#ifdef __cplusplus
}
#endif

#endif
