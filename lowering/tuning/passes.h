// The passes that apply what the user asks of one translation.
#pragma once

#include "lowering/pass.h"

// Removes fast maths, contraction and approximate functions from the slice that analysis/exact.h
// finds.
extern const Pass exact_pass;
// The same for one of several modules that will be linked, so an option may name another's kernel.
extern const Pass exact_before_linking_pass;

// Fixes the specialization constants and the work-group size that the options give, folds what
// follows from them, and deletes the code that can no longer run.
extern const Pass specialize_pass;

// Warns of a barrier that only some work-items reach. It changes nothing, and runs before lowering
// so that the warning shows the user's own IR.
extern const Pass check_barriers_pass;
