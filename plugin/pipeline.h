// The phases of lowering, and the passes of each in order.
#pragma once

#include "lowering/pass.h"

// Runs the passes that the unit's target needs. Afterwards the module is ready to emit.
bool pipeline_lower(Unit *unit);

// NULL when there is none of that name.
const Pass *pipeline_find_pass(const char *name);
