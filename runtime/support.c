#include "runtime/support.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static const SprigError NO_MEMORY = {SPRIG_ERROR_MEMORY, "out of memory"};

Error out_of_memory(void) { return &NO_MEMORY; }

void sprig_error_destroy(const SprigError *error) {
  if (error != &NO_MEMORY)
    free((void *)error);
}

static bool text_reserve(Text *text, size_t more) {
  if (!text->has_failed && more >= text->capacity - text->size) {
    size_t capacity = (2 * text->size) + more + 1;
    char *data = capacity > more ? realloc(text->data, capacity) : NULL;
    text->has_failed = !data;
    if (data)
      *text = (Text){data, text->size, capacity, false};
  }
  return !text->has_failed;
}

void text_add(Text *text, const void *bytes, size_t size) {
  if (!text_reserve(text, size))
    return;
  if (size)
    memcpy(text->data + text->size, bytes, size);
  text->data[text->size += size] = '\0';
}

static void text_vprintf(Text *text, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int size = vsnprintf(NULL, 0, format, again);
  va_end(again);
  text->has_failed |= size < 0;
  if (text_reserve(text, (size_t)size))
    text->size += (size_t)vsnprintf(text->data + text->size, (size_t)size + 1, format, arguments);
}

void text_printf(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(text, format, arguments);
  va_end(arguments);
}

// The message follows the error in one block.
Error make_error(SprigErrorKind kind, const char *format, ...) {
  Text block = {0};
  text_add(&block, &NO_MEMORY, sizeof(SprigError));
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&block, format, arguments);
  va_end(arguments);
  if (block.has_failed) {
    free(block.data);
    return &NO_MEMORY;
  }
  SprigError *error = (void *)block.data;
  *error = (SprigError){kind, block.data + sizeof *error};
  return error;
}

bool make_room(void *array_pointer, size_t count, size_t size) {
  // The capacity is at least the count rounded up to a power of two.
  if (count & (count - 1))
    return true;
  void *array;
  memcpy((void *)&array, array_pointer, sizeof array);
  array = reallocarray(array, count ? 2 * count : 1, size);
  if (array)
    memcpy(array_pointer, (void *)&array, sizeof array);
  return array;
}

int text_add_file(Text *text, const char *path) {
  enum { CHUNK = 1 << 14 };
  int file = open(path, O_RDONLY | O_CLOEXEC), problem = 0;
  if (file < 0)
    return errno;
  for (ssize_t got = 1; got && !problem;) {
    if (!text_reserve(text, CHUNK))
      problem = ENOMEM;
    else if ((got = read(file, text->data + text->size, CHUNK)) >= 0)
      text->data[text->size += (size_t)got] = '\0';
    else if (errno != EINTR)
      problem = errno;
  }
  close(file);
  return problem;
}

int write_and_close(int file, const Bytes *parts, size_t count) {
  int problem = 0;
  for (size_t i = 0; i < count; i++)
    for (size_t done = 0; done < parts[i].size && !problem;) {
      ssize_t written = write(file, (const char *)parts[i].data + done, parts[i].size - done);
      if (written >= 0)
        done += (size_t)written;
      else if (errno != EINTR)
        problem = errno;
    }
  return close(file) && !problem ? errno : problem;
}

// FNV-1a.
uint64_t hash_bytes(uint64_t seed, Bytes bytes) {
  uint64_t hash = seed ? seed : UINT64_C(14695981039346656037);
  for (size_t i = 0; i < bytes.size; i++)
    hash = (hash ^ ((const unsigned char *)bytes.data)[i]) * UINT64_C(1099511628211);
  return hash;
}
