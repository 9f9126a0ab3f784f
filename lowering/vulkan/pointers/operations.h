// Questions about a load, a store or an atomic, which every stage asks.
#pragma once

#include "unit/unit.h"

static inline bool is_access(LLVMOpcode opcode) {
  return opcode == LLVMLoad || opcode == LLVMStore || opcode == LLVMAtomicRMW ||
         opcode == LLVMAtomicCmpXchg;
}

static inline unsigned pointer_operand(LLVMValueRef access) {
  return LLVMIsAStoreInst(access) ? 1 : 0;
}

bool is_atomic(LLVMValueRef access);
// Makes an atomic load or store a plain one.
void drop_ordering(LLVMValueRef access);

LLVMTypeRef value_type(LLVMValueRef access);
// The same, but an atomic that does no arithmetic on floats moves an integer.
LLVMTypeRef accessed_type(const Unit *unit, LLVMValueRef access);
// The integer of the same size.
LLVMTypeRef integer_like(const Unit *unit, LLVMTypeRef type);
