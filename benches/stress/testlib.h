// A stand-in with the names of testlib's random functions. The code is this project's own.
#ifndef STAND_IN_TESTLIB_H
#define STAND_IN_TESTLIB_H
#include <cstdio>
#include <cstdlib>
#include <utility>

class random_t {
public:
    unsigned long long state = 0;
    long long next(long long count) {
        state = state * 6364136223846793005ull + 1;
        return (state >> 20) % count;
    }
    int next(int count) { return next((long long)count); }
    int next(int low, int high) { return low + next(high - low + 1); }
} rnd;

void registerGen(int argc, char **argv, int) {
    while (--argc) rnd.state = (rnd.state + atoll(argv[argc])) * 0x9E3779B97F4A7C15ull;
}

template <class Iterator> void shuffle(Iterator begin, Iterator end) {
    for (; begin != end; ++begin) std::swap(*begin, begin[rnd.next(int(end - begin))]);
}
#endif
