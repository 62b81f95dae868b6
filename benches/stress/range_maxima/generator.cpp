#include "../testlib.h"
int main(int argc, char **argv) {
    registerGen(argc, argv, 1);
    int n = rnd.next(1, atoi(argv[1])), q = rnd.next(1, atoi(argv[1]));
    printf("%d %d\n", n, q);
    for (int i = 0; i < n; i++) printf("%d ", rnd.next(1, 1000000));
    while (q--) {
        int l = rnd.next(1, n), r = rnd.next(l, n);
        printf("\n%d %d", l, r);
    }
}
