#pragma once

#include "import/dialects.h"

extern const BuiltinTable opencl_builtins;
