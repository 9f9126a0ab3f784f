#pragma once

#include <llvm-c/Types.h>

// Reads and verifies bitcode or text IR; "-" is standard input. Ends the process with a message
// when the file is anything else.
LLVMModuleRef read_module(const char *path);
