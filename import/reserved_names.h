// Moves the module's symbols out of the way of those that Sprig makes, whose names all start with
// "sprig.", "__sprig_" or "__spirv_".
#pragma once

#include "import/passes.h"

// Named metadata of a module that is part of Sprig, and so keeps such names.
#define OWN_MODULE_METADATA "sprig.own"
