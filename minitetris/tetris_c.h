/* Mini Tetris: the contest's interface. Link with libminitetris.a.
 *
 * A call out of order, or with a bad argument, prints one line on standard error and ends the
 * process with exit code 2. */
#ifndef MINITETRIS_TETRIS_C_H
#define MINITETRIS_TETRIS_C_H

#ifdef __cplusplus
extern "C" {
#endif

/* Starts a game of n figures in an empty well, dropping any earlier game. */
void init(int n);

/* Plays the next figure, of type 1, 2 or 3. */
void new_figure(int figure_type);

/* The leftmost column of the last figure, 0 to 2. */
int get_position(void);

/* The last figure's quarter turns counter-clockwise, 0 to 3. */
int get_rotation(void);

/* The same two, as the Polish statement spells them. */
int getPosition(void);
int getRotation(void);

#ifdef __cplusplus
}
#endif

#endif
