#pragma once

#include "utils/unit.h"

// Loops nest no deeper than this, give or take one, once cycles are tamed. SPIR-V allows 1,023
// levels of constructs in all (section 2.17).
enum { MAX_LOOP_DEPTH = 64 };

// Makes every cycle a natural loop, in which work-items that met at a barrier still meet when
// they run the loop in step. Returns whether the function changed.
bool tame_cycles(Unit *unit, LLVMValueRef function);
