// The command line's files. What fails ends the process.
#pragma once

#include "plugin/program.h"

#include <llvm-c/Core.h>

// "-" is standard input. Messages call it `name`.
LLVMMemoryBufferRef read_file(const char *path, const char *name);

// Unlike a pipe, such a file can be read twice.
bool is_regular_file(const char *path);

// A file in memory that programs which we run inherit, and what has been written to it.
int open_scratch_file(void);
Bytes close_scratch_file(Arena *arena, int file);

static inline Bytes bytes_in(LLVMMemoryBufferRef buffer) {
  return (Bytes){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

// Disposes of the buffer.
Bytes move_to_arena(Arena *arena, LLVMMemoryBufferRef buffer);
