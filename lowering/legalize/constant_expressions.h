// Computes a function's constant expressions with instructions, in its entry block.
#pragma once

#include "lowering/pass.h"

// Adds no block.
PassStatus expand_constant_expressions(Unit *unit, LLVMValueRef function);
