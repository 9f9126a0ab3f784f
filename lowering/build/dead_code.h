// Deletes what no effect depends on: unused values, webs of phis, and insertions into dead lanes.
#pragma once

#include "lowering/pass.h"

// For a pass that leaves such code behind. It keeps the function's blocks.
void delete_dead_code(Unit *unit, LLVMValueRef function);
