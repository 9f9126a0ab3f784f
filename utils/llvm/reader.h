// LLVM's readers, in steps. Those of LLVM-C exit on a bad function body, and abort on bad debug
// info. Each `char *` result is NULL or a message to free with LLVMDisposeMessage.
#pragma once

#include <llvm-c/Types.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

bool llvm_is_bitcode(const char *bytes, size_t size);

// The major version of the LLVM that wrote this bitcode, or 0 if it does not say.
unsigned llvm_bitcode_producer(const char *bytes, size_t size);

// Reads all but the functions' bodies. The bytes must last until llvm_close_bitcode.
char *llvm_open_bitcode(LLVMContextRef context, const char *bytes, size_t size,
                        LLVMModuleRef *module);
bool llvm_is_unread(LLVMValueRef function);
// Leaves out !tbaa, which SPIR-V cannot say. It is on most accesses, and LLVM keeps it in one table
// that would otherwise take a fifth of the time and memory of a large translation.
char *llvm_read_body(LLVMValueRef function);
// Makes an unread function a declaration.
void llvm_skip_body(LLVMValueRef function);
// Reads the rest. The module must have passed llvm_verify, or LLVM may abort.
char *llvm_close_bitcode(LLVMModuleRef module);

// Reads text into an empty module. On failure, says where, counting from 1.
char *llvm_parse_text(LLVMModuleRef module, const char *text, size_t size, unsigned *line,
                      unsigned *column);

// Like LLVM's tools, this drops debug info that is broken or of another version, and says so.
char *llvm_verify(LLVMModuleRef module, bool *dropped_debug_info);

// These two affect the whole process, so they are for the command line alone.
// Stops llvm_close_bitcode from verifying a second time.
void llvm_verify_only_when_asked(void);
// `handler` must not return. NULL restores the default.
void llvm_handle_no_memory(void (*handler)(void));

#ifdef __cplusplus
}
#endif
