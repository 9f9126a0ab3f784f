// With exact outputs, source is compiled without optimising, linked, made exact and only then
// optimised, so that no optimiser changes how they round, in any input.
#pragma once

#include "tools/sprig/source.h"

#include <llvm-c/Types.h>

bool has_exact_annotation(Command *command, LLVMModuleRef module);

Bytes compile_unoptimized(Command *command, const char *input, const char *output);

// Returns the bitcode of the result.
Bytes optimize_exactly(Command *command, LLVMModuleRef linked, const char *name);
