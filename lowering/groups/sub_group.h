// Lowers Intel's shuffles, and the GroupNonUniform instructions on types that Vulkan may lack.
#pragma once

#include "lowering/pass.h"

// OpenCL's largest size, which on Vulkan is a power of two.
LLVMValueRef build_sub_group_size(Unit *unit);
LLVMValueRef build_sub_group_index(Unit *unit);
LLVMValueRef build_shuffle_from(Unit *unit, LLVMValueRef value, LLVMValueRef source);

// The result of a group's operation on integers, at the width of `type` again. A signed minimum or
// maximum saturates, since a word's identity would not survive truncation.
LLVMValueRef build_from_word(Unit *unit, LLVMValueRef word, LLVMTypeRef type, bool saturates);

PassStatus lower_sub_group_instructions(Unit *unit);
