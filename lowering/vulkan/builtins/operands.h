#pragma once

#include "analysis/callee.h"

// Whether a __spirv_<Op> call has the types that its expansion relies on. Nothing else checks them,
// since the name does not tell.
bool has_instruction_types(const Unit *unit, LLVMValueRef call, const Callee *callee);
