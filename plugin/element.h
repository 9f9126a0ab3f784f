// Sprig's elements in opt's -passes pipeline:
//   sprig<a=b;c>                   translate, with options
//   sprig-PASS<a=b;c>              run one pass alone
//   print<sprig-ANALYSIS;a=b;c>    print an analysis
#pragma once

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

bool element_is_ours(const char *text);

// What a pass that runs alone leaves for the next element. Others' passes make it worthless.
typedef struct KeptRecords KeptRecords;
KeptRecords *records_create(void);
void records_destroy(KeptRecords *records);

// Returns NULL, or an error to free.
char *element_run(const char *text, LLVMModuleRef module, KeptRecords *records);

// Whether Sprig takes the place of the back end for this triple.
bool element_generates_for(const char *triple);

// Translates as the back end of clang or llc, with options as "a=b;c", and hands the output to
// `write`. Returns as above.
typedef void Writer(void *stream, const char *bytes, size_t size);
char *element_generate(const char *options, LLVMModuleRef module, Writer *write, void *stream);

#ifdef __cplusplus
}
#endif
