#include "tools/sprig-run/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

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
