// The names that C++ source gives to kernels and variables, whose symbols are mangled.
#pragma once

#include "utils/arena.h"

#include <stdbool.h>

typedef struct SourceNames {
  const char *plain; // reduce<float>
  const char *full;  // void reduce<float>(float*)
} SourceNames;

// Both are NULL for a symbol that is not mangled.
SourceNames source_names_of(Arena *arena, const char *symbol);

// Whether `name` is the symbol or one of its source names.
bool is_known_as(const char *symbol, const char *name);
