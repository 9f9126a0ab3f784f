// SPIR-V's booleans have logic but no arithmetic, order or size. Whatever else LLVM does with an i1
// is done on an i32, and in memory on an i8.
#include "lowering/legalize/split.h"

static bool is_boolean(const Unit *unit, LLVMValueRef value) {
  return scalar_of(LLVMTypeOf(value)) == unit->i1;
}

static LLVMValueRef expand_on_integers(Unit *unit, LLVMValueRef old) {
  Values operands = new_values(unit, (unsigned)LLVMGetNumOperands(old));
  // The lane that an insertelement inserts stays what it is, and so does its vector.
  bool has_lanes = LLVMIsAInsertElementInst(old) || LLVMIsAExtractElementInst(old);
  for (unsigned i = 0; i < operands.count; i++) {
    LLVMValueRef value = operand(old, i);
    bool widens = has_lanes ? i + 1 == operands.count : is_boolean(unit, value);
    operands.items[i] = widens ? build_resize(unit, value, 32, reads_signed(old, i)) : value;
  }
  LLVMTypeRef type = LLVMTypeOf(old);
  if (has_lanes || LLVMIsAICmpInst(old) || !is_boolean(unit, old))
    return build_like(unit, old, type, operands);
  LLVMValueRef result = build_like(unit, old, integers_like(unit, 32, type), operands);
  return build_resize(unit, result, 1, false);
}

static LLVMValueRef expand_boolean(Unit *unit, LLVMValueRef old) {
  switch (LLVMGetInstructionOpcode(old)) {
  case LLVMAdd:
  case LLVMSub:
    return build_op(unit, LLVMXor, operand(old, 0), operand(old, 1));
  case LLVMMul:
    return build_op(unit, LLVMAnd, operand(old, 0), operand(old, 1));
  case LLVMUDiv: // the only divisor is true, and the only amount of a shift is false
  case LLVMSDiv:
  case LLVMShl:
  case LLVMLShr:
  case LLVMAShr:
  case LLVMBitCast:
    return operand(old, 0);
  case LLVMURem:
  case LLVMSRem:
    return LLVMConstNull(LLVMTypeOf(old));
  case LLVMLoad:
    return build_resize(unit, build_load(unit, unit->i8, place_of_access(old)), 1, false);
  case LLVMStore:
    return build_store(unit, build_resize(unit, operand(old, 0), 8, false), place_of_access(old));
  case LLVMSwitch:
    widen_switch(unit, old, build_resize(unit, operand(old, 0), 32, false));
    return old;
  default:
    return expand_on_integers(unit, old);
  }
}

EXPANSION_PASS(booleans_pass, "booleans", NEED_BOOLEANS, expand_boolean);
