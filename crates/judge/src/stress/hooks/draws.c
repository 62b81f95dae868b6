/* Records a C or C++ generator's random draws, and replays others in their place.
 * The two files that it reads and writes are described in ../draws/tape.rs. Without them, it changes nothing. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

typedef unsigned long long number;

enum { FRAMES = 8, OWN_CODE_BYTES = 1 << 26, SITES = 1 << 12 };

/* Above 0 while a draw is being made of smaller ones, which then don't count. */
int gridproof_muted;

static struct queue { number site, length, used, *values; } queues[SITES];
static struct { number site, most, modulus, value, is_raw; } last;
static number drawn, most_draws, noise;
static int is_started, is_replay;
static FILE *trace;

static struct queue *queue_of(number site) {
    number tried;
    for (tried = 0; tried < SITES; tried++) {
        struct queue *queue = &queues[(site + tried) % SITES];
        if (!queue->site) queue->site = site;
        if (queue->site == site) return queue;
    }
    _exit(1);
}

static void write_last(void) {
    if (drawn) fprintf(trace, "%llu %llu %llu %llu\n", last.site, last.most, last.modulus, last.value);
}

static void start(void) {
    number site, length, i;
    FILE *tape;
    is_started = 1;
    if (!getenv("GRIDPROOF_TAPE")) return;
    tape = fopen(getenv("GRIDPROOF_TAPE"), "r");
    trace = fopen(getenv("GRIDPROOF_TRACE"), "w");
    if (!tape || !trace || fscanf(tape, "%d %llu", &is_replay, &most_draws) != 2) _exit(1);
    while (fscanf(tape, "%llu %llu", &site, &length) == 2) {
        struct queue *queue = queue_of(site);
        queue->length = length;
        queue->values = malloc(length * sizeof(number));
        for (i = 0; i < length; i++)
            if (!queue->values || fscanf(tape, "%llu", &queue->values[i]) != 1) _exit(1);
    }
    fclose(tape);
    atexit(write_last);
}

struct walk { number hash; int frames; };

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *state) {
    struct walk *walk = state;
    /* Only the program's own addresses keep their distance from run to run. */
    uintptr_t offset = _Unwind_GetIP(frame) - (uintptr_t)start + OWN_CODE_BYTES;
    if (offset < 2 * OWN_CODE_BYTES) walk->hash = (walk->hash ^ offset) * 0x9E3779B97F4A7C15ull;
    return ++walk->frames < FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Past its end, a queue gives 0 and then ever wider numbers, so that a loop that rejects some comes to an end. */
static number next_of(struct queue *queue, number most) {
    number at = queue->used++, value;
    if (at < queue->length) return queue->values[at] < most ? queue->values[at] : most;
    noise = noise * 6364136223846793005ull + 1442695040888963407ull;
    value = noise ^ noise >> 32;
    if (at - queue->length < 64) value &= (1ull << (at - queue->length)) - 1;
    return value > most ? value % (most + 1) : value;
}

/* Takes what was really drawn, from 0 to `most`, and returns what the generator is to see. */
number gridproof_draw(number value, number most) {
    struct walk walk = {0, 0};
    if (!is_started) start();
    if (gridproof_muted || !trace) return value;
    write_last();
    if (++drawn > most_draws) _exit(1);
    _Unwind_Backtrace(add_frame, &walk);
    last.site = walk.hash >> 16 | 1;
    last.most = most;
    last.modulus = last.is_raw = 0;
    return last.value = is_replay ? next_of(queue_of(last.site), most) : value;
}

/* The same, for an engine's own output, which is likely to be reduced by a modulus. */
number gridproof_raw(number value, number most) {
    value = gridproof_draw(value, most);
    if (!gridproof_muted) last.is_raw = 1;
    return value;
}

/* Notes that the last draw seems to be used modulo this. */
number gridproof_modulus(number modulus) {
    if (!last.modulus && (last.is_raw || last.most >= RAND_MAX)) last.modulus = modulus;
    return modulus;
}

/* Weak, so that a generator's own function of the same name wins. */
__attribute__((weak)) int rand(void) {
    static int (*real)(void);
    if (!real) real = (int (*)(void))dlsym(RTLD_NEXT, "rand");
    return (int)gridproof_draw(real(), RAND_MAX);
}

__attribute__((weak)) long random(void) {
    static long (*real)(void);
    if (!real) real = (long (*)(void))dlsym(RTLD_NEXT, "random");
    return (long)gridproof_draw(real(), 0x7FFFFFFF);
}
