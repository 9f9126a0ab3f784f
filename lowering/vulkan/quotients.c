#include "lowering/vulkan/quotients.h"

#include "analysis/magnitudes.h"
#include "analysis/signs.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/library.h"
#include "utils/llvm/extras.h"

#include <math.h>

static bool suits_device(const Unit *unit, LLVMValueRef instruction) {
  return holds_for(unit->target.ieee_divide_sqrt, instruction) || may_be_approximate(instruction);
}

static bool needs_library(Unit *unit, LLVMValueRef instruction) {
  return !may_be_inexact(unit, instruction) || keeps_subnormals(unit, LLVMTypeOf(instruction));
}

// OpFDiv is within 2.5 ULP only for divisors up to 2^126 (Vulkan, "Precision of Individual
// Operations"): devices multiply by the reciprocal, which underflows beyond. That does no harm to
// a dividend of at most 1, whose quotient underflows too.
static LLVMValueRef build_ranged_quotient(Unit *unit, LLVMValueRef division) {
  LLVMTypeRef type = LLVMTypeOf(division);
  LLVMValueRef divisor = operand(division, 1);
  if (is_within_size(divisor, 0x1p125) || size_of_constant(operand(division, 0)) <= 1)
    return NULL;
  LLVMValueRef size = build_unary(unit, "llvm.fabs", divisor);
  LLVMValueRef is_huge = build_fcmp(unit, LLVMRealOGT, size, const_real(type, 0x1p126));
  LLVMValueRef scale = build_select(unit, is_huge, const_real(type, 0.25), const_real(type, 1));
  LLVMValueRef quotient = LLVMBuildFDiv(unit->builder, operand(division, 0),
                                        build_op(unit, LLVMFMul, divisor, scale), "");
  return build_op(unit, LLVMFMul, with_flags_of(division, quotient), scale);
}

static bool is_folded_to_zero(const Unit *unit, LLVMValueRef division) {
  return target_has_quirk(&unit->target, QUIRK_ZERO_IN_QUOTIENT) &&
         (LLVMIsNull(operand(division, 0)) || LLVMIsNull(operand(division, 1)));
}

// A float that meets a literal such as 2.5 is divided as a double. Far from the ends of the range,
// and with the reciprocal at hand, that takes few steps.
static LLVMValueRef build_quotient_by_constant(Unit *unit, LLVMValueRef division) {
  LLVMValueRef x = operand(division, 0), y = operand(division, 1);
  double divisor = number_in_every_lane(y), size = fabs(divisor);
  if (!isnormal(divisor) || !is_moderate_double(y) || !is_moderate_double(x))
    return NULL;
  LLVMTypeRef type = LLVMTypeOf(x);
  return build_named_call(unit, "__sprig_divide_by_constant_f64", type,
                          ARGUMENTS(divisor < 0 ? LLVMBuildFNeg(unit->builder, x, "") : x,
                                    const_real(type, size), const_real(type, 1 / size)));
}

static bool is_converted_word(const Unit *unit, LLVMValueRef value) {
  return (LLVMIsASIToFPInst(value) || LLVMIsAUIToFPInst(value)) &&
         llvm_known_maximum(unit->module, operand(value, 0)) <= UINT32_MAX;
}

LLVMValueRef lower_division(Unit *unit, LLVMValueRef division) {
  if (suits_device(unit, division))
    return NULL;
  LLVMValueRef by_constant = build_quotient_by_constant(unit, division);
  if (by_constant)
    return by_constant;
  if (is_moderate_double(operand(division, 0)) && is_converted_word(unit, operand(division, 1)))
    return build_library_form(unit, "divide_by_word", division);
  return needs_library(unit, division) || is_folded_to_zero(unit, division)
             ? build_library_form(unit, "divide", division)
             : build_ranged_quotient(unit, division);
}

// GLSL.std.450 leaves the root of a negative number undefined.
LLVMValueRef lower_root(Unit *unit, LLVMValueRef call) {
  if (!suits_device(unit, call) && needs_library(unit, call))
    return build_library_form(unit, "sqrt", call);
  LLVMValueRef value = operand(call, 0);
  if (LLVMGetFastMathFlags(call) & LLVMFastMathNoNaNs || known_sign(unit, value) != SIGN_UNKNOWN)
    return NULL;
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMValueRef root = with_flags_of(call, build_unary(unit, "llvm.sqrt", value));
  return build_select(unit, build_fcmp(unit, LLVMRealOLT, value, const_real(type, 0)),
                      const_real(type, NAN), root);
}
