// The order of the passes, and their names.
#pragma once

#include "lowering/pass.h"

// Runs the passes that the unit's target needs. Afterwards the module is ready to emit.
bool pipeline_lower(Unit *unit);

// NULL when there is none of that name.
const Pass *pipeline_find_pass(const char *name);
const Analysis *pipeline_find_analysis(const char *name);
