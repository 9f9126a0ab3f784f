// Editors that do not know CUDA format a launch as `k << <1, 2 >> > ()`. nvcc takes that, and clang
// does not. sprig-cc uses this file too.
#pragma once

#include <stdbool.h>

// Moves the spaces out of such chevrons in a source's text, which keeps its length and its lines.
// Returns whether there were any.
bool join_chevrons(char *text);
