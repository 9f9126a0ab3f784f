// Errors, memory and files for sprig-run. It is a one-shot program: an error ends it.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

// Adds a zeroed element to a heap array and yields a pointer to it.
#define APPEND(array, count)                                                                       \
  ((array) = grow((array), (count), sizeof(*(array))), &(array)[(count)++])

typedef struct {
  unsigned char *data;
  size_t size;
} Bytes;

_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Zeroed memory.
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *grow(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

Bytes read_file(const char *path);
void write_file(const char *path, Bytes bytes);

double seconds_now(void);
