#include "analysis/magnitudes.h"

#include "analysis/intrinsics.h"
#include "analysis/precision.h"
#include "utils/llvm/extras.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum { DEEPEST = 3 }; // how many operations back to look

double number_in_every_lane(LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMValueRef lane =
      is_vector(type) && LLVMIsConstant(value) ? LLVMGetAggregateElement(value, 0) : value;
  if (!lane || !(LLVMIsAConstantFP(lane) || LLVMIsAConstantInt(lane)) ||
      llvm_const_splat(type, lane) != value ||
      (LLVMIsAConstantInt(lane) && LLVMGetIntTypeWidth(LLVMTypeOf(lane)) > 64))
    return NAN;
  LLVMBool is_rounded;
  return LLVMIsAConstantFP(lane) ? LLVMConstRealGetDouble(lane, &is_rounded)
                                 : (double)LLVMConstIntGetSExtValue(lane);
}

double size_of_constant(LLVMValueRef value) {
  if (!LLVMIsConstant(value))
    return INFINITY;
  double size = 0;
  LLVMTypeRef type = LLVMTypeOf(value);
  for (unsigned i = 0; i < lanes_of(type); i++) {
    LLVMValueRef lane = is_vector(type) ? LLVMGetAggregateElement(value, i) : value;
    if (!lane || !(LLVMIsAConstantFP(lane) || LLVMIsUndef(lane)))
      return INFINITY;
    size = fmax(size, fabs(number_in_every_lane(lane))); // which passes over a NaN
  }
  return size;
}

// Positive floats have the order of their bits.
static double size_of_bits(LLVMValueRef cast) {
  LLVMValueRef bits = LLVMGetOperand(cast, 0);
  if (!is_single(cast) || is_vector(LLVMTypeOf(cast)) || !is_integer(LLVMTypeOf(bits)))
    return INFINITY;
  uint64_t most = llvm_known_maximum(LLVMGetGlobalParent(function_of(cast)), bits);
  int exponent = (int)(most >> (FLT_MANT_DIG - 1)) + FLT_MIN_EXP - 1; // too large with a sign
  return ldexp(1, exponent);
}

// NOLINTBEGIN(misc-no-recursion): no deeper than `depth`
static double size_within(LLVMValueRef value, unsigned depth);

static double size_of_operand(LLVMValueRef user, unsigned index, unsigned depth) {
  double size = depth ? size_within(LLVMGetOperand(user, index), depth - 1) : INFINITY;
  return isnan(size) ? INFINITY : size; // a product of 0 and no bound
}

static double size_of_call(LLVMValueRef call, unsigned depth) {
  switch (intrinsic_of(call)) {
  case INTRINSIC_sqrt:
    return is_single(call) ? 0x1p64 : INFINITY;
  case INTRINSIC_fabs:
    return size_of_operand(call, 0, depth);
  case INTRINSIC_minnum:
  case INTRINSIC_maxnum:
    return fmax(size_of_operand(call, 0, depth), size_of_operand(call, 1, depth));
  case INTRINSIC_fmuladd:
    return size_of_operand(call, 0, depth) * size_of_operand(call, 1, depth) +
           size_of_operand(call, 2, depth);
  default:
    return INFINITY;
  }
}

static double size_within(LLVMValueRef value, unsigned depth) {
  if (!LLVMIsAInstruction(value))
    return size_of_constant(value);
  LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  unsigned first = opcode == LLVMSelect;
  switch (opcode) {
  case LLVMSIToFP:
  case LLVMUIToFP:
    return exp2(LLVMGetIntTypeWidth(scalar_of(LLVMTypeOf(LLVMGetOperand(value, 0)))));
  case LLVMBitCast:
    return size_of_bits(value);
  case LLVMFNeg:
  case LLVMFPExt:
  case LLVMExtractElement:
    return size_of_operand(value, 0, depth);
  case LLVMSelect:
  case LLVMInsertElement:
  case LLVMShuffleVector:
    return fmax(size_of_operand(value, first, depth), size_of_operand(value, first + 1, depth));
  case LLVMFAdd:
  case LLVMFSub:
    return size_of_operand(value, 0, depth) + size_of_operand(value, 1, depth);
  case LLVMFMul:
    return size_of_operand(value, 0, depth) * size_of_operand(value, 1, depth);
  case LLVMCall:
    return size_of_call(value, depth);
  default:
    return INFINITY;
  }
}
// NOLINTEND(misc-no-recursion)

bool is_within_size(LLVMValueRef value, double limit) {
  return size_within(value, DEEPEST + 1) <= limit;
}

// A value's reach is a number R such that, if finite, it is a multiple of 2^-R and at most 2^R in
// size. Rounding keeps both facts.
enum { MODERATE = 400, UNKNOWN = 2000, FLOAT_REACH = FLT_MANT_DIG - FLT_MIN_EXP };

static int reach_of_constant(LLVMValueRef constant) {
  double number = number_in_every_lane(constant);
  return isfinite(number) && number != 0 ? abs(ilogb(number)) + DBL_MANT_DIG : 0;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than `depth`
static int reach_of(LLVMValueRef value, unsigned depth) {
  if (LLVMIsAConstantFP(value))
    return reach_of_constant(value);
  LLVMOpcode opcode = LLVMIsAInstruction(value) ? LLVMGetInstructionOpcode(value) : 0;
  if (opcode == LLVMFPExt)
    return FLOAT_REACH;
  if (opcode == LLVMSIToFP || opcode == LLVMUIToFP)
    return (int)LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(value, 0)));
  bool is_fma = opcode == LLVMCall && intrinsic_of(value) == INTRINSIC_fmuladd;
  bool selects = opcode == LLVMSelect;
  if (!depth ||
      !(is_fma || selects || opcode == LLVMFAdd || opcode == LLVMFSub || opcode == LLVMFMul))
    return UNKNOWN;
  int a = reach_of(LLVMGetOperand(value, selects), depth - 1);
  int b = reach_of(LLVMGetOperand(value, selects + 1), depth - 1);
  if (is_fma) {
    a += b;
    b = reach_of(LLVMGetOperand(value, 2), depth - 1);
  }
  return opcode == LLVMFMul ? a + b : MAX(a, b) + 1;
}

bool is_moderate_double(LLVMValueRef value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMDoubleTypeKind &&
         reach_of(value, DEEPEST) <= MODERATE;
}
