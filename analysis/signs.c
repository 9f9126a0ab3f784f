#include "analysis/signs.h"

#include "analysis/callee.h"
#include "analysis/intrinsics.h"
#include "analysis/magnitudes.h"

#include <float.h>
#include <sys/param.h>

enum { DEEPEST = 5 };

static Sign sign_within(Unit *unit, LLVMValueRef value, unsigned depth);

// A device may take a subnormal number for zero, so only a normal half is sure to be positive.
static Sign sign_of_constant(LLVMValueRef constant) {
  double number = number_in_every_lane(constant);
  bool is_half = LLVMGetTypeKind(scalar_of(LLVMTypeOf(constant))) == LLVMHalfTypeKind;
  if (number >= (is_half ? 0x1p-14 : FLT_MIN))
    return SIGN_POSITIVE;
  return number >= 0 ? SIGN_NOT_NEGATIVE : SIGN_UNKNOWN;
}

static Sign sign_of_sum(Sign a, Sign b) { return a && b ? MAX(a, b) : SIGN_UNKNOWN; }

// Of the first two operands. A product may underflow to zero.
static Sign sign_of_product(Unit *unit, LLVMValueRef user, unsigned depth) {
  LLVMValueRef a = LLVMGetOperand(user, 0), b = LLVMGetOperand(user, 1);
  return a == b || (sign_within(unit, a, depth) && sign_within(unit, b, depth)) ? SIGN_NOT_NEGATIVE
                                                                                : SIGN_UNKNOWN;
}

static Sign sign_of_call(Unit *unit, LLVMValueRef call, unsigned depth) {
  const Callee *callee = callee_of_call(unit, call);
  Intrinsic intrinsic = intrinsic_of(call);
  bool is_extended = callee->form == FORM_EXTENDED;
  if (intrinsic == INTRINSIC_fabs || (is_extended && callee->extended == OpenCLstd_Fabs))
    return SIGN_NOT_NEGATIVE;
  if (intrinsic == INTRINSIC_maxnum && LLVMIsConstant(LLVMGetOperand(call, 1)))
    return sign_of_constant(LLVMGetOperand(call, 1));
  if (callee->op == SpvOpDot)
    return sign_of_product(unit, call, depth);
  if (intrinsic == INTRINSIC_fmuladd || intrinsic == INTRINSIC_fma ||
      (is_extended && (callee->extended == OpenCLstd_Mad || callee->extended == OpenCLstd_Fma)))
    return sign_of_sum(sign_of_product(unit, call, depth),
                       sign_within(unit, LLVMGetOperand(call, 2), depth));
  return SIGN_UNKNOWN;
}

static Sign sign_within(Unit *unit, LLVMValueRef value, unsigned depth) {
  if (LLVMIsConstant(value))
    return sign_of_constant(value);
  if (!depth || !LLVMIsAInstruction(value))
    return SIGN_UNKNOWN;
  switch (LLVMGetInstructionOpcode(value)) {
  case LLVMUIToFP:
    return SIGN_NOT_NEGATIVE;
  case LLVMFAdd:
    return sign_of_sum(sign_within(unit, LLVMGetOperand(value, 0), depth - 1),
                       sign_within(unit, LLVMGetOperand(value, 1), depth - 1));
  case LLVMFMul:
    return sign_of_product(unit, value, depth - 1);
  case LLVMCall:
    return sign_of_call(unit, value, depth - 1);
  default:
    return SIGN_UNKNOWN;
  }
}

Sign known_sign(Unit *unit, LLVMValueRef value) { return sign_within(unit, value, DEEPEST); }
