// Finds kernels and variables by their symbols, or by the names that C++ gives them.
#pragma once

#include "runtime/code.h"

// Starts the name of the kernel through which an OpenCL host reaches a variable.
#define VARIABLE_KERNEL "sprig_variable_"

// Adds the symbol that a name stands for, which is the name itself unless the module says
// otherwise.
Error find_symbol(const Code *code, const char *name, Text *symbol);

// The only kernel, when `name` is null.
Error find_entry_point(const Code *code, const char *name, size_t *index);
