// Errors, memory and text for the launch library.
//
// A function that can fail returns an Error. What it had made by then hangs on the object that it
// was filling, whose one destructor takes an object in any state.
#pragma once

#include "runtime/sprig_runtime.h"

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

enum { DIMENSIONS = 3 };

typedef const SprigError *Error; // NULL for success

#define TRY(call)                                                                                  \
  do {                                                                                             \
    Error error_of_call = (call);                                                                  \
    if (error_of_call)                                                                             \
      return error_of_call;                                                                        \
  } while (0)

Error make_error(SprigErrorKind kind, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));
Error out_of_memory(void) __attribute__((returns_nonnull));
#define INVALID(...) make_error(SPRIG_ERROR_INVALID, __VA_ARGS__)
#define NOT_FOUND(...) make_error(SPRIG_ERROR_NOT_FOUND, __VA_ARGS__)
#define UNSUPPORTED(...) make_error(SPRIG_ERROR_UNSUPPORTED, __VA_ARGS__)

// Points `pointer` at zeroed elements, and yields an Error.
#define ALLOCATE(pointer, count)                                                                   \
  (((pointer) = allocate(count, sizeof *(pointer))) ? NULL : out_of_memory())
// Adds an element to a heap array, and yields an Error.
#define APPEND(array, count, ...)                                                                  \
  (make_room((void *)&(array), count, sizeof *(array))                                             \
       ? ((array)[(count)++] = (__VA_ARGS__), (Error)NULL)                                         \
       : out_of_memory())
static inline void *allocate(size_t count, size_t size) { return calloc(count ? count : 1, size); }
bool make_room(void *array_pointer, size_t count, size_t size);

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
static inline size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

typedef struct {
  const void *data;
  size_t size;
} Bytes;

// Growing bytes, with a zero after them. After a failure to grow, nothing more is added.
typedef struct {
  char *data;
  size_t size, capacity;
  bool has_failed;
} Text;

void text_add(Text *text, const void *bytes, size_t size);
void text_printf(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
static inline Error text_error(const Text *text) {
  return text->has_failed ? out_of_memory() : NULL;
}
static inline Bytes text_bytes(const Text *text) { return (Bytes){text->data, text->size}; }

// These two return 0, or an errno.
int text_add_file(Text *text, const char *path);
int write_and_close(int file, const Bytes *parts, size_t count);

// It tells changed bytes from the same ones, but would not withstand an adversary.
uint64_t hash_bytes(uint64_t seed, Bytes bytes);
