// The few things that LLVM-C lacks. These are wrappers: no translation logic belongs here.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

__attribute__((noreturn)) void llvm_out_of_memory(void);

// Gives the module the data layout of its triple.
void llvm_set_default_data_layout(LLVMModuleRef module);

// Deletes functions, variables and aliases that only each other refer to.
void llvm_delete_globals(const LLVMValueRef *globals, unsigned count);

// See move_to_new_signature in lowering/edit.h.
LLVMValueRef llvm_move_function(LLVMValueRef old, LLVMTypeRef type);

// Moves what precedes `instruction` into a new block, which takes over the incoming edges and ends
// in a branch to `instruction`'s block. Returns the new block. No successor's phi changes, and the
// cost is that of the instructions moved, so splitting repeatedly from the top stays linear.
LLVMBasicBlockRef llvm_split_block_before(LLVMValueRef instruction);

// Deletes blocks that only each other lead to, with their entries in the phis of the rest.
void llvm_delete_blocks(const LLVMBasicBlockRef *blocks, unsigned count);

// Where an instruction needs this operand: for a phi, that is the predecessor.
LLVMBasicBlockRef llvm_block_of_use(LLVMUseRef use);
void llvm_set_use(LLVMUseRef use, LLVMValueRef value);

void llvm_take_name(LLVMValueRef value, LLVMValueRef from);

// `scalar` in every lane of `type`, or `scalar` itself when `type` is no vector.
LLVMValueRef llvm_const_splat(LLVMTypeRef type, LLVMValueRef scalar);

// The overload of an intrinsic that has this function type.
LLVMValueRef llvm_declare_intrinsic(LLVMModuleRef module, unsigned id, LLVMTypeRef type);

// The node `kind` on a function, global or instruction, as a value; NULL if there is none.
LLVMValueRef llvm_get_metadata(LLVMValueRef value, const char *kind);

// One of the types that LLVMGetSubtypes lists.
LLVMTypeRef llvm_contained_type(LLVMTypeRef type, unsigned index);

// The value as an operand is written (%3, @name), to free with LLVMDisposeMessage.
char *llvm_print_operand(LLVMValueRef value);

#ifdef __cplusplus
}
#endif
