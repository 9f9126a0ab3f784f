// Who uses variables in local memory.
#pragma once

#include "unit/unit.h"

// The functions whose instructions name one of the variables. An initialiser that does is refused.
Values functions_naming(Unit *unit, Values variables);
