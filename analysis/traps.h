// Where a work-item may stop for good: at a trap, or in an import that does not return.
#pragma once

#include "unit/unit.h"

bool is_trap(Unit *unit, LLVMValueRef declaration);

// The declarations of the traps and such imports that the module uses, in the module's order.
Values trap_declarations(Unit *unit);

static inline bool module_may_trap(Unit *unit) { return trap_declarations(unit).count; }
