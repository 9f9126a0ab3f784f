// Errors, memory and files for sprig-run.
#include "runtime/support.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fflush(stdout);
  fputs("sprig-run: error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  // A driver's exit handlers may wait for work that will never end.
  _Exit(EXIT_FAILURE);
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

Bytes read_file(const char *path) {
  enum { CHUNK = 1 << 16 };
  FILE *file = fopen(path, "rb");
  if (!file)
    fail("cannot read %s: %s", path, strerror(errno));
  Bytes bytes = {0};
  size_t chunks = 0;
  while (bytes.size == chunks * CHUNK) {
    bytes.data = grow(bytes.data, chunks++, CHUNK);
    bytes.size += fread(bytes.data + bytes.size, 1, CHUNK, file);
  }
  if (ferror(file))
    fail("cannot read %s: %s", path, strerror(errno));
  fclose(file);
  return bytes;
}

void write_file(const char *path, Bytes bytes) {
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(bytes.data, 1, bytes.size, file) != bytes.size || fclose(file))
    fail("cannot write %s: %s", path, strerror(errno));
}

double seconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + ((double)now.tv_nsec * 1e-9);
}
