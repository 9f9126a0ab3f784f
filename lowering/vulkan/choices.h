// The values among which phis and selects choose.
#pragma once

#include "utils/llvm/ir.h"

// Each once, and without undef. The search is short, so that asking about every value stays linear:
// what lies beyond it is listed as the phi or select itself. It sees through address space casts.
Values choices_of(Arena *arena, LLVMValueRef value);
