// A place in a text file, for diagnostics.
#pragma once

#include "utils/arena.h"

#include <stdbool.h>

typedef struct SourcePosition {
  const char *file;      // NULL when the place is unknown
  const char *folder;    // what a relative `file` starts from; NULL or empty for the current one
  unsigned line, column; // from 1; the column is 0 when unknown
} SourcePosition;

static inline const char *position_path(Arena *arena, SourcePosition position) {
  bool relative = position.file[0] != '/' && position.folder && *position.folder;
  return arena_printf(arena, "%s%s%s", relative ? position.folder : "", relative ? "/" : "",
                      position.file);
}
