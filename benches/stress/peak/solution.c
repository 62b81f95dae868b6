/* Finds a number above its neighbours by asking for some. The fault steps past the middle in a long stretch. */
#include <stdio.h>

enum { FAULT = 1 };

int ask(int place) {
    printf("? %d\n", place);
    fflush(stdout);
    return scanf("%d", &place), place;
}

int main(void) {
    int low = 1, high;
    scanf("%d", &high);
    while (low < high) {
        int middle = (low + high) / 2;
        if (ask(middle) < ask(middle + 1)) low = middle + 1;
        else high = middle - (FAULT && middle - low >= 2);
    }
    printf("! %d\n", low);
}
