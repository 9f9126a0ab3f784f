// Sprig's elements in opt's -passes pipeline:
//   sprig<a=b;c>                   translate, with options
//   sprig-PASS<a=b;c>              run one pass alone
//   print<sprig-ANALYSIS;a=b;c>    print an analysis
#pragma once

#include <llvm-c/Types.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

bool element_is_ours(const char *text);

// Returns NULL, or an error to free.
char *element_run(const char *text, LLVMModuleRef module);

#ifdef __cplusplus
}
#endif
