// Keeps each bfloat as its 16 bits, and computes in float. A float has more than twice the
// precision, so rounding twice gives the correctly rounded result of + - * / and sqrt (Figueroa,
// "When is double rounding innocuous?").
#include "lowering/legalize/split.h"

#include "lowering/legalize/rounding.h"

static LLVMTypeRef bits_type(const Unit *unit, LLVMTypeRef type) {
  return integers_like(unit, 16, type);
}

static Types part_types(Unit *unit, LLVMTypeRef type) {
  return one_part_type(unit, bits_type(unit, type));
}

static Values constant_parts(Unit *unit, LLVMValueRef constant) {
  return one_part(unit, build_bits(unit, constant));
}

static LLVMValueRef build_float(Unit *unit, LLVMValueRef bits) {
  LLVMValueRef upper = build_op_by(unit, LLVMShl, build_resize(unit, bits, 32, false), 16);
  return build_from_bits(unit, upper, floats_like(unit, LLVMTypeOf(bits)));
}

// To nearest, ties to even.
static LLVMValueRef build_rounded(Unit *unit, LLVMValueRef value) {
  enum { JUST_UNDER_HALF = 0x7fff, QUIET = 0x400000 };
  LLVMValueRef bits = build_bits(unit, value);
  LLVMValueRef is_odd = build_op_by(unit, LLVMAnd, build_op_by(unit, LLVMLShr, bits, 16), 1);
  LLVMValueRef number =
      build_op(unit, LLVMAdd, bits, build_op_by(unit, LLVMAdd, is_odd, JUST_UNDER_HALF));
  LLVMValueRef nan = build_op_by(unit, LLVMOr, bits, QUIET);
  LLVMValueRef is_nan = build_fcmp(unit, LLVMRealUNO, value, value);
  return build_bit_field(unit, build_select(unit, is_nan, nan, number), 16, 16);
}

static Values operands_of(Split *split, LLVMValueRef instruction, bool as_floats) {
  Values operands = new_values(split->unit, (unsigned)LLVMGetNumOperands(instruction));
  for (unsigned i = 0; i < operands.count; i++) {
    operands.items[i] = only_part(split, instruction, i);
    if (as_floats && is_split(split, LLVMTypeOf(operand(instruction, i))))
      operands.items[i] = build_float(split->unit, operands.items[i]);
  }
  return operands;
}

static LLVMValueRef rewrite_value(Split *split, LLVMValueRef old) {
  Unit *unit = split->unit;
  LLVMTypeRef type = LLVMTypeOf(old),
              new_type = is_split(split, type) ? bits_type(unit, type) : type;
  switch (LLVMGetInstructionOpcode(old)) {
  case LLVMFAdd:
  case LLVMFSub:
  case LLVMFMul:
  case LLVMFDiv:
  case LLVMFRem:
    return build_rounded(
        unit, build_like(unit, old, floats_like(unit, type), operands_of(split, old, true)));
  case LLVMFCmp:
  case LLVMFPToSI:
  case LLVMFPToUI:
    return build_like(unit, old, type, operands_of(split, old, true));
  case LLVMFNeg:
    return build_op_by(unit, LLVMXor, only_part(split, old, 0), INT16_MIN);
  case LLVMFPExt:
    return LLVMBuildFPExt(unit->builder, build_float(unit, only_part(split, old, 0)), type, "");
  case LLVMFPTrunc:
    return width_of(unit, LLVMTypeOf(operand(old, 0))) == 32
               ? build_rounded(unit, operand(old, 0))
               : build_narrowed(unit, operand(old, 0), type, ROUND_TO_EVEN);
  case LLVMBitCast:
    return LLVMBuildBitCast(unit->builder, only_part(split, old, 0), new_type, "");
  case LLVMLoad:
    return build_load(unit, new_type, place_of_access(old));
  case LLVMSelect: // a copy would keep its fast-math flags
    return build_select(unit, operand(old, 0), only_part(split, old, 1), only_part(split, old, 2));
  case LLVMStore:
  case LLVMFreeze:
  case LLVMExtractElement:
  case LLVMInsertElement:
  case LLVMShuffleVector:
    return build_like(unit, old, new_type, operands_of(split, old, false));
  default:
    refuse_split(split, old);
    return NULL;
  }
}

static Values rewrite(Split *split, LLVMValueRef old) {
  return one_part(split->unit, rewrite_value(split, old));
}

SPLITTING_PASS(bfloat_pass, "bfloat", NEED_BFLOAT, part_types, constant_parts, rewrite);
