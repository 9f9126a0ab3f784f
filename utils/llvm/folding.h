// What LLVM knows about the meaning of instructions, and LLVM-C does not tell. Like
// utils/llvm/extras.h, these are only wrappers.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

// Whether an instruction must run even if nothing uses its result.
bool llvm_has_effects(LLVMValueRef instruction);

// An existing value or a constant that the instruction would equal if it had these operands, one
// for each of its own; otherwise NULL.
LLVMValueRef llvm_simplify(LLVMValueRef instruction, const LLVMValueRef *operands);

// Makes a branch on a constant unconditional, and updates the phis that it no longer leads to.
void llvm_fold_terminator(LLVMBasicBlockRef block);

// The nearest value of a floating-point type. NULL for what is no number, or out of range.
LLVMValueRef llvm_parse_float(LLVMTypeRef type, const char *text);

// Removes the fast-math flags and !fpmath of an instruction that can have them.
void llvm_make_strict(LLVMValueRef instruction);

// As IR spells it: "fmul".
const char *llvm_opcode_name(LLVMValueRef instruction);

#ifdef __cplusplus
}
#endif
