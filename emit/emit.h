// Writes a lowered module as SPIR-V.
#pragma once

#include "analysis/cache.h"

// Returns the words, to free, or NULL after an error. On Vulkan, `reflection` (which may be NULL)
// gets the interface as JSON, to free.
uint32_t *emit_module(Unit *unit, size_t *count, char **reflection);

// print<sprig-deps>: each type, constant, global and function, and those that it depends on.
extern const Analysis deps_analysis;
