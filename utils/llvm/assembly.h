// Inline assembly, whose constraints LLVM-C takes on trust.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

bool llvm_constraints_fit(LLVMTypeRef signature, const char *constraints);

#ifdef __cplusplus
}
#endif
