// The passes that hand to the maths library what Vulkan has no precise instruction for. They leave
// calls of declarations such as __sprig_sin_f32, to which emit/vulkan/library.c gives bodies.
#pragma once

#include "analysis/precision.h"

// Makes may_be_inexact hold of a float's fdiv or llvm.sqrt, and leaves other types alone.
LLVMValueRef allow_inexact(Unit *unit, LLVMValueRef value);

// Whether --denorm-preserve covers this type. The mode covers sums, products and comparisons, but
// not quotients, roots, Floor or Ceil (Vulkan, "Precision and Operation of SPIR-V Instructions").
bool keeps_subnormals(const Unit *unit, LLVMTypeRef type);

// Half and bfloat as float; anything else as it is.
LLVMValueRef build_at_least_float(Unit *unit, LLVMValueRef value);

// Whether a claim with a bit for each width holds for this value. A bfloat is computed in float.
bool holds_for(unsigned widths, LLVMValueRef value);

// Calls the library's `name` on the operands of a call or a binary operation.
LLVMValueRef build_library_form(Unit *unit, const char *name, LLVMValueRef instruction);
