#include "tools/sprig/files.h"

#include "tools/sprig/diagnostics.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

LLVMMemoryBufferRef read_file(const char *path, const char *name) {
  LLVMMemoryBufferRef file;
  char *error;
  if (strcmp(path, "-") == 0 ? LLVMCreateMemoryBufferWithSTDIN(&file, &error)
                             : LLVMCreateMemoryBufferWithContentsOfFile(path, &file, &error))
    fail("cannot read %s: %s", name, error);
  return file;
}

bool is_regular_file(const char *path) {
  struct stat status;
  return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

int open_scratch_file(void) {
  int file = memfd_create("scratch", 0);
  if (file < 0)
    fail("cannot make a file in memory: %s", strerror(errno));
  return file;
}

Bytes close_scratch_file(Arena *arena, int file) {
  Bytes contents;
  if (!read_all(arena, file, &contents))
    fail("cannot read a file in memory: %s", strerror(errno));
  close(file);
  return contents;
}

Bytes move_to_arena(Arena *arena, LLVMMemoryBufferRef buffer) {
  Bytes bytes = bytes_in(buffer);
  bytes.start = arena_text(arena, bytes.start, bytes.size);
  LLVMDisposeMemoryBuffer(buffer);
  return bytes;
}
