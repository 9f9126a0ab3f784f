// Functions that stand in for many like instructions, whose expansion is too long to repeat.
#pragma once

#include "unit/unit.h"

// The type of a function that takes `arguments` and gives `result`.
LLVMTypeRef signature_of_values(Unit *unit, LLVMTypeRef result, Values arguments);
// Makes a declaration an internal definition, and leaves the builder in its one, empty block.
void start_body(Unit *unit, LLVMValueRef function);
// Gives `function` a body that is a copy of `instruction`, which it returns. Each parameter takes
// the place of the operand at its position, if they have the same type.
LLVMValueRef outline_into(Unit *unit, LLVMValueRef function, LLVMValueRef instruction);
LLVMValueRef build_direct_call(Unit *unit, LLVMValueRef function, Values arguments);
