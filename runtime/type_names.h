#pragma once

#include "runtime/support.h"

// Sets a parameter's `number` and `number_size` from its type, as clang's kernel_arg_base_type or
// LLVM IR spells it. The name ends at a comma, if not before. One of another type changes nothing.
void take_type_name(SprigParameter *parameter, const char *name);
