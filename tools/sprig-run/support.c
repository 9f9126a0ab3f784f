#include "tools/sprig-run/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void fail(const char *format, ...) {
  fflush(stdout);
  fputs("sprig-run: error: ", stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  // A driver's exit handlers may wait for work that will never end.
  _Exit(EXIT_FAILURE);
}

void check(const SprigError *error) {
  if (error)
    fail("%s", error->message);
}

static void *checked(void *memory) {
  if (!memory)
    fail("out of memory");
  return memory;
}

void *allocate(size_t count, size_t size) { return checked(calloc(count ? count : 1, size)); }

void *grow(void *array, size_t count, size_t size) {
  // The capacity is the count rounded up to a power of two.
  if ((count & (count - 1)) == 0)
    array = checked(reallocarray(array, count ? 2 * count : 1, size));
  memset((char *)array + (count * size), 0, size);
  return array;
}

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + ((double)now.tv_nsec * 1e-9);
}
