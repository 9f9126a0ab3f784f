// Conditions that are made of two.
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

// Finds the parts of `a && b` if `holds`, and of `a || b` if not: both then go the same way as the
// whole. LLVM writes these as a select where the first part must hide poison in the second.
static inline bool split_condition(LLVMValueRef condition, bool holds, LLVMValueRef parts[2]) {
  if (!LLVMIsAInstruction(condition))
    return false;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(condition);
  bool selects = opcode == LLVMSelect && LLVMGetOperand(condition, 1 + holds) ==
                                             LLVMConstInt(LLVMTypeOf(condition), !holds, false);
  if (!selects && opcode != (holds ? LLVMAnd : LLVMOr))
    return false;
  parts[0] = LLVMGetOperand(condition, 0);
  parts[1] = LLVMGetOperand(condition, selects ? 2 - holds : 1);
  return true;
}
