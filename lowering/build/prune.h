// Deletes the functions and variables that no root reaches, so that what follows may take every use
// of a value to be a live one.
#pragma once

#include "lowering/pass.h"

// The call tree must be up to date. If there were any, this drops all analyses and returns true.
bool delete_unreached_globals(Unit *unit);

extern const Pass prune_pass;
