#pragma once

#include "unit/unit.h"

// Makes every cycle a natural loop, in which work-items that met at a barrier still meet when
// they run the loop in step. Returns whether the function changed.
bool tame_cycles(Unit *unit, LLVMValueRef function);
