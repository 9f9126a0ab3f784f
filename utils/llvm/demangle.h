// LLVM's demangler, which LLVM-C lacks.
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// A C++ symbol as the source has it, to free with free(); NULL for any other. Only a full name has
// a function's result and parameters.
char *llvm_demangle(const char *symbol, bool is_full);

#ifdef __cplusplus
}
#endif
