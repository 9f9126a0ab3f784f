// Takes every liberty with floating point out of the slice that analysis/exact.h finds.
#pragma once

#include "lowering/pass.h"

extern const Pass exact_pass;

// The same for one of several modules that will be linked, so an option may name another's kernel.
extern const Pass exact_before_linking_pass;
