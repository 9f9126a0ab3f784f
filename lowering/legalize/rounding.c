#include "lowering/legalize/rounding.h"

#include "lowering/build/values.h"

static LLVMValueRef build_bounded(Unit *unit, LLVMIntPredicate beyond, LLVMValueRef value,
                                  int64_t bound) {
  return build_select(unit, build_icmp_to(unit, beyond, value, bound),
                      const_integer(LLVMTypeOf(value), bound), value);
}

// `lost` has the bits that follow the last one of `kept`, starting at its top.
static LLVMValueRef build_goes_up(Unit *unit, Rounding rounding, LLVMValueRef kept,
                                  LLVMValueRef lost, LLVMValueRef is_negative) {
  LLVMValueRef half = const_smallest(unit, LLVMTypeOf(lost), true);
  LLVMValueRef is_inexact = build_icmp_to(unit, LLVMIntNE, lost, 0);
  switch (rounding) {
  case ROUND_TO_EVEN:
    return build_icmp(unit, LLVMIntUGT,
                      build_op(unit, LLVMOr, lost, build_op_by(unit, LLVMAnd, kept, 1)), half);
  case ROUND_TIES_AWAY:
    return build_icmp(unit, LLVMIntUGE, lost, half);
  case ROUND_UPWARD:
    return build_op(unit, LLVMAnd, is_inexact, build_op_by(unit, LLVMXor, is_negative, -1));
  case ROUND_DOWNWARD:
    return build_op(unit, LLVMAnd, is_inexact, is_negative);
  default:
    return LLVMConstNull(LLVMTypeOf(is_negative));
  }
}

static LLVMValueRef build_finite(Unit *unit, LLVMValueRef magnitude, LLVMValueRef is_negative,
                                 FloatFormat from, FloatFormat to, Rounding rounding) {
  LLVMTypeRef type = LLVMTypeOf(magnitude);
  // A subnormal number has the exponent of the smallest normal one, and no leading bit.
  LLVMValueRef field = build_op_by(unit, LLVMLShr, magnitude, from.fraction_bits);
  field = build_op_by(unit, LLVMSub, build_bounded(unit, LLVMIntULT, field, 1), 1);
  LLVMValueRef significand =
      build_op(unit, LLVMSub, magnitude, build_op_by(unit, LLVMShl, field, from.fraction_bits));
  field = build_op_by(unit, LLVMAdd, field, to.bias - from.bias);
  LLVMValueRef new_field = build_bounded(unit, LLVMIntSLT, field, 0);
  LLVMValueRef shift = build_op_by(unit, LLVMAdd, build_op(unit, LLVMSub, new_field, field),
                                   from.fraction_bits - to.fraction_bits);
  shift = build_bounded(unit, LLVMIntUGT, shift, from.width - 1);
  LLVMValueRef kept = build_op(unit, LLVMLShr, significand, shift);
  LLVMValueRef lost = build_op(unit, LLVMShl, significand,
                               build_op(unit, LLVMSub, const_integer(type, from.width), shift));
  kept = build_op(unit, LLVMAdd, kept, build_op_by(unit, LLVMShl, new_field, to.fraction_bits));

  // What is too large rounds as a number just short of infinity does.
  LLVMValueRef overflows = build_icmp_to(unit, LLVMIntUGE, kept, to.infinity);
  kept = build_select(unit, overflows, const_integer(type, to.infinity - 1), kept);
  lost = build_select(unit, overflows, LLVMConstAllOnes(type), lost);
  LLVMValueRef goes_up = build_goes_up(unit, rounding, kept, lost, is_negative);
  return build_op(unit, LLVMAdd, kept, build_resize(unit, goes_up, from.width, false));
}

LLVMValueRef build_narrowed(Unit *unit, LLVMValueRef value, LLVMTypeRef type, Rounding rounding) {
  FloatFormat from = float_format(unit, LLVMTypeOf(value)), to = float_format(unit, type);
  LLVMValueRef bits = build_bits(unit, value);
  LLVMValueRef magnitude = build_op_by(unit, LLVMAnd, bits, ~from.sign);
  LLVMValueRef is_negative = build_icmp_to(unit, LLVMIntSLT, bits, 0);
  LLVMValueRef finite = build_finite(unit, magnitude, is_negative, from, to, rounding);
  LLVMValueRef other =
      build_select(unit, build_icmp_to(unit, LLVMIntEQ, magnitude, from.infinity),
                   const_integer(LLVMTypeOf(bits), to.infinity),
                   const_integer(LLVMTypeOf(bits), to.infinity + (to.fraction + 1) / 2));
  bits =
      build_select(unit, build_icmp_to(unit, LLVMIntULT, magnitude, from.infinity), finite, other);
  bits = build_select(unit, is_negative, build_op_by(unit, LLVMOr, bits, to.sign), bits);
  return build_resize(unit, bits, to.width, false);
}
