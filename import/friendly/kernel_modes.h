// A kernel can state its sizes as OpenCL C's attributes, or in the list !spirv.ExecutionMode. This
// pass copies the second form into the first, which is the one that later passes read.
#pragma once

#include "import/passes.h"

// Records sizes as the kernel's metadata `kind`. False if that already says something else.
bool state_sizes(Unit *unit, LLVMValueRef kernel, const char *kind, const uint32_t *sizes,
                 unsigned count);
