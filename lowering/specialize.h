// Fixes the specialization constants and the work-group size that the options give, folds what
// follows from them, and deletes the code that can no longer run.
#pragma once

#include "lowering/pass.h"

extern const Pass specialize_pass;
