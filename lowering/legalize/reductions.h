#pragma once

#include "analysis/intrinsics.h"

// Combines two values as the llvm.vector.reduce.* intrinsic `reduction` combines lanes.
LLVMValueRef build_reduction_step(Unit *unit, Intrinsic reduction, LLVMValueRef a, LLVMValueRef b);
