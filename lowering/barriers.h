// Warns of a barrier that only some work-items reach. It changes nothing, and runs while the IR is
// still as its author would know it.
#pragma once

#include "lowering/pass.h"

extern const Pass check_barriers_pass;
