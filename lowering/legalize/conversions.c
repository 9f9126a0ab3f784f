// Converts between floating point and integers of more than 64 bits, from any integer to bfloat,
// and under QUIRK_DOUBLE_TO_HALF from double to half, on the numbers' bits. Going through a type in
// between would round twice. QUIRK_HALF_VECTOR_CONVERSIONS has vectors converted lane by lane.
#include "lowering/legalize/expand.h"
#include "lowering/legalize/rounding.h"

// The bits of the nearest number to `magnitude`, which has at least 64 bits, in an i64.
static LLVMValueRef build_rounded(Unit *unit, LLVMValueRef magnitude, FloatFormat format) {
  unsigned width = width_of(unit, LLVMTypeOf(magnitude)), precision = format.fraction_bits + 1;
  LLVMTypeRef words = integers_like(unit, 64, LLVMTypeOf(magnitude));
  // With the lowest bit set, the count is a valid amount to shift by even for zero.
  LLVMValueRef zeros = build_zero_count(unit, "llvm.ctlz", build_op_by(unit, LLVMOr, magnitude, 1));
  LLVMValueRef normal = build_op(unit, LLVMShl, magnitude, zeros);
  LLVMValueRef kept = build_bit_field(unit, normal, width - precision, 64);
  // Round up above a half, and at a half if that makes the result even.
  LLVMValueRef lost = build_op_by(unit, LLVMShl, normal, precision);
  LLVMValueRef is_odd = build_resize(unit, build_op_by(unit, LLVMAnd, kept, 1), width, false);
  LLVMValueRef goes_up = build_icmp(unit, LLVMIntUGT, build_op(unit, LLVMOr, lost, is_odd),
                                    const_smallest(unit, LLVMTypeOf(lost), true));
  kept = build_op(unit, LLVMAdd, kept, build_resize(unit, goes_up, 64, false));

  // The leading bit of `kept` adds one to the exponent field, and a carry out of it another.
  LLVMValueRef field = build_op(unit, LLVMSub, const_integer(words, width - 2 + format.bias),
                                build_resize(unit, zeros, 64, false));
  LLVMValueRef overflows = build_icmp_to(unit, LLVMIntUGE, field, 2 * format.bias);
  LLVMValueRef bits =
      build_op(unit, LLVMAdd, build_op_by(unit, LLVMShl, field, format.fraction_bits), kept);
  bits = build_select(unit, overflows, const_integer(words, format.infinity), bits);
  return build_select(unit, build_icmp_to(unit, LLVMIntEQ, magnitude, 0), LLVMConstNull(words),
                      bits);
}

static LLVMValueRef expand_to_float(Unit *unit, LLVMValueRef value, LLVMTypeRef type,
                                    bool is_signed) {
  FloatFormat format = float_format(unit, type);
  if (width_of(unit, LLVMTypeOf(value)) < 64)
    value = build_resize(unit, value, 64, is_signed);
  LLVMValueRef is_negative = is_signed ? build_icmp_to(unit, LLVMIntSLT, value, 0)
                                       : LLVMConstNull(shaped_like(unit->i1, type));
  LLVMValueRef bits = build_rounded(unit, build_negation_if(unit, is_negative, value), format);
  bits = build_select(unit, is_negative, build_op_by(unit, LLVMOr, bits, format.sign), bits);
  return build_from_bits(unit, build_resize(unit, bits, format.width, false), type);
}

static LLVMValueRef expand_to_integer(Unit *unit, LLVMValueRef value, LLVMTypeRef type) {
  FloatFormat format = float_format(unit, LLVMTypeOf(value));
  unsigned width = width_of(unit, type);
  LLVMValueRef bits = build_resize(unit, build_bits(unit, value), 64, true);
  LLVMValueRef significand = build_op_by(unit, LLVMAnd, bits, format.fraction);
  significand = build_op_by(unit, LLVMOr, significand, format.fraction + 1);
  LLVMValueRef field = build_op_by(unit, LLVMAnd, bits, format.infinity);
  field = build_op_by(unit, LLVMLShr, field, format.fraction_bits);
  LLVMValueRef up = build_op_by(unit, LLVMSub, field, format.bias + format.fraction_bits);

  LLVMValueRef small = build_op(unit, LLVMLShr, significand, build_negation(unit, up));
  small = build_select(unit, build_icmp_to(unit, LLVMIntULT, field, format.bias),
                       LLVMConstNull(LLVMTypeOf(small)), small);
  LLVMValueRef large = build_resize(unit, significand, width, false);
  large = build_op(unit, LLVMShl, large, build_resize(unit, up, width, false));
  LLVMValueRef is_small = build_icmp_to(unit, LLVMIntSLT, up, 0);
  LLVMValueRef magnitude =
      build_select(unit, is_small, build_resize(unit, small, width, false), large);
  return build_negation_if(unit, build_icmp_to(unit, LLVMIntSLT, bits, 0), magnitude);
}

static LLVMValueRef expand_by_lanes(Unit *unit, LLVMValueRef old) {
  LLVMTypeRef type = LLVMTypeOf(old);
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned i = 0; i < lanes_of(type); i++) {
    LLVMValueRef lane = LLVMBuildCast(unit->builder, LLVMGetInstructionOpcode(old),
                                      build_lane(unit, operand(old, 0), i), scalar_of(type), "");
    result = build_with_lane(unit, result, i, lane);
  }
  return result;
}

static LLVMValueRef expand_conversion(Unit *unit, LLVMValueRef old) {
  if (converts_by_lanes(unit, old))
    return expand_by_lanes(unit, old);
  LLVMTypeRef type = LLVMTypeOf(old);
  if (LLVMIsAFPTruncInst(old))
    return build_from_bits(unit, build_narrowed(unit, operand(old, 0), type, ROUND_TO_EVEN), type);
  return is_integer(scalar_of(type))
             ? expand_to_integer(unit, operand(old, 0), type)
             : expand_to_float(unit, operand(old, 0), type, LLVMIsASIToFPInst(old));
}

EXPANSION_PASS(conversions_pass, "conversions", NEED_CONVERSIONS, expand_conversion);
