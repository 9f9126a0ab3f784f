// Geometric functions (OpenCL C 6.15.5). GLSL.std.450's Length and Normalize overflow and underflow
// where OpenCL's must not, so those are built from the dot product of a rescaled vector.
#include "lowering/vulkan/builtins/families.h"

#include <math.h>

static LLVMValueRef build_dot(const Call *x, LLVMValueRef a, LLVMValueRef b) {
  Unit *unit = x->unit;
  if (!is_vector(LLVMTypeOf(a)))
    return build_real(x, LLVMFMul, a, b);
  LLVMTypeRef type = scalar_of(LLVMTypeOf(a));
  if (has_flags(fast_math_flags(x->instruction), IGNORES_SPECIAL_VALUES) ||
      (target_keeps_special_values(&unit->target) &&
       !target_has_quirk(&unit->target, QUIRK_ZERO_IN_DOT)))
    return with_flags_of(x->instruction,
                         build_named_call(unit, "__spirv_Dot", type, ARGUMENTS(a, b)));
  LLVMValueRef sum = NULL;
  for (unsigned i = 0; i < lanes_of(LLVMTypeOf(a)); i++) {
    LLVMValueRef terms[] = {NULL, NULL, sum};
    terms[0] = build_lane(unit, a, i);
    terms[1] = a == b ? terms[0] : build_lane(unit, b, i); // so that known_sign sees a square
    sum = i ? with_flags_of(x->instruction, build_intrinsic(unit, "llvm.fmuladd", type, terms, 3))
            : build_real(x, LLVMFMul, terms[0], terms[1]);
  }
  return sum;
}

static LLVMValueRef build_times(const Call *x, LLVMValueRef vector, LLVMValueRef scalar) {
  return build_real(x, LLVMFMul, vector, build_splat(x->unit, scalar, LLVMTypeOf(vector)));
}

static LLVMValueRef expand_dot(const Call *x) { return build_dot(x, x->a, x->b); }

static LLVMValueRef build_cross_term(const Call *x, LLVMValueRef a, LLVMValueRef b) {
  unsigned lanes = lanes_of(x->type);
  LLVMValueRef next = build_shuffle(x->unit, a, NULL, (int[]){1, 2, 0, 0}, lanes);
  return build_real(x, LLVMFMul, next, build_shuffle(x->unit, b, NULL, (int[]){2, 0, 1, 0}, lanes));
}

static LLVMValueRef expand_cross(const Call *x) {
  unsigned lanes = lanes_of(x->type);
  if (lanes != 3 && lanes != 4)
    return NULL;
  LLVMValueRef forward = build_cross_term(x, x->a, x->b);
  LLVMValueRef cross = build_real(x, LLVMFSub, forward, build_cross_term(x, x->b, x->a));
  return lanes == 3 ? cross : build_with_lane(x->unit, cross, 3, const_real(scalar_of(x->type), 0));
}

static bool is_fast(const Call *x) {
  ExtendedOp op = x->callee->extended;
  return op == OpenCLstd_Fast_length || op == OpenCLstd_Fast_distance ||
         op == OpenCLstd_Fast_normalize || allows(x, LLVMFastMathApproxFunc);
}

static LLVMValueRef build_result(const Call *x, LLVMValueRef value) {
  return LLVMBuildFPCast(x->unit->builder, value, x->type, "");
}

static LLVMValueRef const_power_of_two(Unit *unit, LLVMTypeRef type, int64_t exponent) {
  FloatFormat format = float_format(unit, type);
  LLVMTypeRef bits = integers_like(unit, format.width, type);
  return LLVMConstBitCast(const_integer(bits, (format.bias + exponent) << format.fraction_bits),
                          type);
}

typedef struct Rescaled {
  LLVMValueRef vector;       // whose squares neither overflow nor lose bits
  LLVMValueRef factor, undo; // what it was multiplied by, and the inverse
} Rescaled;

static Rescaled build_rescaled(const Call *x, LLVMValueRef vector) {
  Unit *unit = x->unit;
  LLVMTypeRef type = scalar_of(LLVMTypeOf(vector));
  FloatFormat format = float_format(unit, type);
  LLVMValueRef square = build_dot(x, vector, vector);
  LLVMValueRef is_huge =
      build_fcmp(unit, LLVMRealOGT, square, const_power_of_two(unit, type, format.bias));
  LLVMValueRef is_tiny =
      build_fcmp(unit, LLVMRealOLT, square,
                 const_power_of_two(unit, type, format.fraction_bits - format.bias));
  LLVMValueRef up = const_power_of_two(unit, type, format.bias * 3 / 4);
  LLVMValueRef down = const_power_of_two(unit, type, -format.bias * 3 / 4);
  LLVMValueRef one = const_real(type, 1);
  LLVMValueRef factor = build_select(unit, is_huge, down, build_select(unit, is_tiny, up, one));
  LLVMValueRef undo = build_select(unit, is_huge, up, build_select(unit, is_tiny, down, one));
  return (Rescaled){build_times(x, vector, factor), factor, undo};
}

static LLVMValueRef build_plain_length(const Call *x, LLVMValueRef vector) {
  LLVMValueRef root = build_unary(x->unit, "llvm.sqrt", build_dot(x, vector, vector));
  return allow_inexact(x->unit, with_flags_of(x->instruction, root));
}

// Serves distance too. A half's range leaves no room to rescale in.
static LLVMValueRef expand_length(const Call *x) {
  LLVMValueRef vector = build_at_least_float(x->unit, x->a);
  if (x->b)
    vector = build_real(x, LLVMFSub, vector, build_at_least_float(x->unit, x->b));
  if (!is_vector(LLVMTypeOf(vector)))
    return build_result(x, build_unary(x->unit, "llvm.fabs", vector));
  if (is_fast(x))
    return build_result(x, build_plain_length(x, vector));
  Rescaled rescaled = build_rescaled(x, vector);
  LLVMValueRef length = build_plain_length(x, rescaled.vector);
  return build_result(x, build_real(x, LLVMFMul, length, rescaled.undo));
}

// OpenCL C 7.5.1: infinite lanes count as 1, and beside them the finite ones as 0.
static LLVMValueRef build_axes(const Call *x, LLVMValueRef vector) {
  Unit *unit = x->unit;
  LLVMTypeRef type = LLVMTypeOf(vector);
  LLVMValueRef ones = build_binary(unit, "llvm.copysign", const_real(type, 1), vector);
  LLVMValueRef zeros = build_real(x, LLVMFMul, vector, const_real(type, 0));
  return build_select(unit, build_class_test(unit, vector, IS_INFINITE), ones, zeros);
}

// 1 for a vector of zeros.
static LLVMValueRef build_inverse_length(const Call *x, LLVMValueRef vector) {
  LLVMValueRef square = build_dot(x, vector, vector), inverse = build_inverse_root(x, square);
  return build_select(x->unit, build_fcmp_to(x->unit, LLVMRealOEQ, square, 0),
                      const_real(LLVMTypeOf(square), 1), inverse);
}

static LLVMValueRef expand_normalize(const Call *x) {
  Unit *unit = x->unit;
  LLVMValueRef vector = build_at_least_float(unit, x->a);
  if (is_fast(x))
    return build_result(x, build_times(x, vector, build_inverse_length(x, vector)));
  Rescaled rescaled = build_rescaled(x, vector);
  LLVMValueRef square = build_dot(x, rescaled.vector, rescaled.vector);
  LLVMValueRef is_infinite = build_fcmp_to(unit, LLVMRealOEQ, square, INFINITY);
  LLVMValueRef direction = build_select(unit, is_infinite, build_axes(x, vector), rescaled.vector);
  LLVMValueRef inverse = build_inverse_length(x, direction);
  // A huge vector shrinks last, or its small lanes would underflow on the way.
  LLVMValueRef shrinks =
      build_op(unit, LLVMAnd, build_fcmp_to(unit, LLVMRealOLT, rescaled.factor, 1),
               LLVMBuildNot(unit->builder, is_infinite, ""));
  LLVMValueRef last =
      build_select(unit, shrinks, rescaled.factor, const_real(LLVMTypeOf(square), 1));
  vector = build_times(x, build_select(unit, shrinks, vector, direction), inverse);
  return build_result(x, build_times(x, vector, last));
}

Expander *geometric_expander(const Callee *callee) {
  switch (extended_op(callee)) {
  case OpenCLstd_Cross:
    return expand_cross;
  case OpenCLstd_Length:
  case OpenCLstd_Fast_length:
  case OpenCLstd_Distance:
  case OpenCLstd_Fast_distance:
    return expand_length;
  case OpenCLstd_Normalize:
  case OpenCLstd_Fast_normalize:
    return expand_normalize;
  default:
    return callee->form == FORM_DOT ? expand_dot : NULL;
  }
}
