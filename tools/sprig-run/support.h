// Errors, memory and time for sprig-run. An error ends the program.
#pragma once

#include "runtime/sprig_runtime.h"

#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

// Adds a zeroed element to a heap array and yields a pointer to it.
#define APPEND(array, count)                                                                       \
  ((array) = grow((array), (count), sizeof(*(array))), &(array)[(count)++])

typedef struct {
  unsigned char *data;
  size_t size;
} Bytes;

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Fails if the launch library did.
void check(const SprigError *error);

// Zeroed memory.
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *grow(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

double seconds_now(void);
