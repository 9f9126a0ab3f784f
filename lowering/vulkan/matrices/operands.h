#pragma once

#include "analysis/callee.h"

// Whether a builtin that involves cooperative matrices is an instruction that Sprig has for them,
// with the operands that SPV_KHR_cooperative_matrix asks for.
bool has_matrix_operands(const Unit *unit, LLVMValueRef call, const Callee *callee);
