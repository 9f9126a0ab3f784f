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

// A seq_cst load has become an or with zero, and may still lead to a table.
static inline bool may_write(LLVMValueRef access) {
  return !LLVMIsALoadInst(access) &&
         !(LLVMIsAAtomicRMWInst(access) && LLVMGetAtomicRMWBinOp(access) == LLVMAtomicRMWBinOpOr &&
           LLVMIsNull(LLVMGetOperand(access, 1)));
}

bool is_atomic(LLVMValueRef access);
// Makes an atomic load or store a plain one.
void drop_ordering(LLVMValueRef access);

// Whether a pointer, and those that GEPs and casts make of it, serve only for accesses.
bool is_only_followed(Arena *arena, LLVMValueRef pointer);

LLVMTypeRef value_type(LLVMValueRef access);
// The same, but an atomic that does no arithmetic on floats moves an integer.
LLVMTypeRef accessed_type(const Unit *unit, LLVMValueRef access);
// The integer of the same size.
LLVMTypeRef integer_like(const Unit *unit, LLVMTypeRef type);
