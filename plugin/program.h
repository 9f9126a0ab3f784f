// Runs another program, such as clang or spirv-val, as a filter. No shell sees its arguments.
#pragma once

#include "utils/arena.h"

#include <stdbool.h>
#include <string.h>

typedef struct Bytes {
  const char *start;
  size_t size;
} Bytes;

static inline Bytes bytes_of_text(const char *text) { return (Bytes){text, strlen(text)}; }

// Finds `arguments[0]` on PATH; the list ends with NULL. The program reads `input`, or our own
// standard input if that is NULL, and shares our standard error. What it prints becomes `output`.
// Returns NULL, or what went wrong; both are in the arena.
const char *run_program(Arena *arena, const char *const *arguments, const Bytes *input,
                        Bytes *output);

// Goes on after short writes. On failure errno says why.
bool write_all(int file, Bytes bytes);

// The contents of an open regular file, followed by a null character.
bool read_all(Arena *arena, int file, Bytes *contents);
