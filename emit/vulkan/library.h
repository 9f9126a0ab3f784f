// The maths library (maths/), which the build translates to SPIR-V and embeds.
#pragma once

#include <stdint.h>

typedef struct LibraryEntry {
  const char *name;
  uint32_t id;
} LibraryEntry;

typedef struct Library {
  const uint32_t *words;       // a whole module
  const uint32_t *definitions; // by id: where in `words` it is defined, or 0 inside a function
  const LibraryEntry *entries;
  uint32_t entry_count;
} Library;

extern const Library maths_library;
