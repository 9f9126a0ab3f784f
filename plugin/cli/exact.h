// Source with exact outputs is compiled in two steps, so that they are made exact before an
// optimiser can take liberties with them.
#pragma once

#include "plugin/cli/source.h"

#include <llvm-c/Types.h>

// Whether the source has to be compiled again, now that `module` shows an annotation in it.
bool has_exact_annotation(Command *command, LLVMModuleRef module, const char *input);

Bytes compile_exactly(Command *command, const char *input, const char *output);
