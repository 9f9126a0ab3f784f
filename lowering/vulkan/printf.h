// printf, in the buffer format of clspv. Runs after kernel-abi and promote.
#pragma once

#include "lowering/pass.h"

extern const Pass printf_pass;

// NULL if nothing is printed.
LLVMValueRef find_printf_buffer(const Unit *unit);
// Gives the buffer the last descriptor set, where clvk expects it. Call it once the others are out.
void place_printf_buffer(Unit *unit, LLVMValueRef buffer);
