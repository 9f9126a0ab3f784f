// Gets the command's inputs into one module.
#pragma once

#include "tools/sprig/command.h"

#include <llvm-c/Types.h>

// Compiles, reads, verifies and links. Ends the process with a message if any of that fails.
LLVMModuleRef load_inputs(Command *command, const char *output);
