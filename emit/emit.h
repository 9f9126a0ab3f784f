// Writes a lowered module as SPIR-V.
#pragma once

#include "analysis/cache.h"

// Returns the words, to free, or NULL after an error.
uint32_t *emit_module(Unit *unit, size_t *count);

// print<sprig-deps>: each type, constant, global and function, and those that it depends on.
extern const Analysis deps_analysis;
