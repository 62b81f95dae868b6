/* Makes a C or C++ generator's clock, process number and entropy follow the seed in GRIDPROOF_SEED.
 * Each function is weak, so that a generator's own of the same name wins. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/select.h>
#include <time.h>

typedef unsigned long long number;

static number seed(void) {
    const char *text = getenv("GRIDPROOF_SEED");
    return text ? strtoull(text, 0, 10) : 0;
}

/* SplitMix64's last step. */
static number mixed(number x) {
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9ull;
    x = (x ^ x >> 27) * 0x94D049BB133111EBull;
    return x ^ x >> 31;
}

number gridproof_entropy(void) {
    static number state, is_started;
    if (!is_started++) state = mixed(seed());
    return mixed(state += 0x9E3779B97F4A7C15ull);
}

/* Each seed has a second of its own, and each look at the clock takes a millisecond. */
static number nanoseconds(void) {
    static number looks;
    return (1000000000 + seed() % 1000000000) * 1000000000 + mixed(seed()) % 500000000 + 1000000 * looks++;
}

__attribute__((weak)) int clock_gettime(clockid_t clock, struct timespec *now) {
    number all = nanoseconds();
    now->tv_sec = all / 1000000000;
    now->tv_nsec = all % 1000000000;
    return 0;
}

__attribute__((weak)) int gettimeofday(struct timeval *now, void *zone) {
    number all = nanoseconds();
    now->tv_sec = all / 1000000000;
    now->tv_usec = all % 1000000000 / 1000;
    return 0;
}

__attribute__((weak)) time_t time(time_t *copy) {
    time_t now = nanoseconds() / 1000000000;
    return copy ? *copy = now : now;
}

/* It starts within the first tenth of a second. */
__attribute__((weak)) clock_t clock(void) {
    static number looks;
    return mixed(seed()) % (CLOCKS_PER_SEC / 10) + CLOCKS_PER_SEC / 1000 * looks++;
}

__attribute__((weak)) int getpid(void) {
    return 2 + mixed(seed()) % 4000000;
}

/* For a generator that sets no seed. testlib has an srand of its own, to forbid it. */
__attribute__((constructor(101))) static void set_seeds(void) {
    ((void (*)(unsigned))dlsym(RTLD_NEXT, "srand"))(gridproof_entropy());
    srandom(gridproof_entropy());
    srand48(gridproof_entropy());
}
