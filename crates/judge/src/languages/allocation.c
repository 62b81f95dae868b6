/* Linked into C and C++ solutions, so that a crash after a failed allocation is seen as that. */
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);

static void *noted(void *block, size_t size) {
    if (!block && size) fputs("gridproof: allocation failed\n", stderr);
    return block;
}

void *__wrap_malloc(size_t size) { return noted(__real_malloc(size), size); }
void *__wrap_calloc(size_t count, size_t size) { return noted(__real_calloc(count, size), count && size); }
void *__wrap_realloc(void *block, size_t size) { return noted(__real_realloc(block, size), size); }

#ifdef __cplusplus
}
#endif
