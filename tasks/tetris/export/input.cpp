// Mini Tetris: the format and the bounds of a test. Groups 1 to 3 hold only the type with their number.
#include "../../../crates/judge/src/export/programs/input.h"

void validate(int group) {
    bool one_type = 1 <= group && group <= 3;
    for (int left = read_number("n", 1, 1000, '\n'); left > 0; left--)
        read_number("a type", one_type ? group : 1, one_type ? group : 3, left > 1 ? ' ' : '\n');
}
