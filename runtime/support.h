// Errors, memory and time for the launch library.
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

// The program that links the library defines these two. After a failure, what the library holds
// is neither usable nor freed.
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
void warning(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Zeroed memory.
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));
void *grow(void *array, size_t count, size_t size) __attribute__((returns_nonnull));

double seconds_now(void);
