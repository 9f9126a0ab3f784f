// Keeps NaNs, infinities and signed zeros on a device that does not promise to.
#pragma once

#include "lowering/pass.h"

// Needs legal IR, with its pointers lowered.
extern const Pass special_values_pass;
