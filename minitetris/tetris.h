// Mini Tetris: the contest's interface for C++. Link with libminitetris.a.
// tetris_c.h describes the functions; this header doesn't include it, so it can be copied alone.
#ifndef MINITETRIS_TETRIS_H
#define MINITETRIS_TETRIS_H

#ifdef __cplusplus
extern "C" {
#endif

void init(int n);
void new_figure(int figure_type);
int get_position(void);
int get_rotation(void);
int getPosition(void);
int getRotation(void);

#ifdef __cplusplus
}
#endif

#endif
