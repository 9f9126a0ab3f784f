// Chooses the cheapest form of a quotient or a square root that is as precise as the IR asks.
#pragma once

#include "unit/unit.h"

// For an fdiv and for llvm.sqrt. They return NULL to leave the instruction to the device.
LLVMValueRef lower_division(Unit *unit, LLVMValueRef division);
LLVMValueRef lower_root(Unit *unit, LLVMValueRef call);
