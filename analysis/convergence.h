// Which functions hold, or call one that holds, an operation that work-items must reach together:
// a control barrier or a group operation. LLVM's `convergent` attribute does not tell, since clang
// puts it on every OpenCL function.
#pragma once

#include "analysis/callee.h"
#include "analysis/cfg.h"

extern const Analysis convergence_analysis;

// For each block of cfg_of, whether it holds such an operation. NULL when none does.
const bool *convergent_blocks(Unit *unit, Arena *arena, LLVMValueRef function);
