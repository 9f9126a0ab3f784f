// The maths library (device/maths/), which the build translates to SPIR-V and embeds.
#pragma once

#include "spirv/reader.h"

typedef struct LibraryEntry {
  const char *name;
  uint32_t id;
} LibraryEntry;

typedef struct Library {
  SpirvModule module;
  uint32_t first_function; // where in its words the globals end
  const LibraryEntry *entries;
  uint32_t entry_count;
} Library;

extern const Library maths_library;
