// Maths and common functions (OpenCL C 6.15.2 and 6.15.4) that are exact, or that may be coarse.
// GLSL.std.450's transcendental instructions miss OpenCL's error limits, so they serve only
// native_ functions, and calls that allow an approximation where Vulkan's limit is within that of
// OpenCL C's table for unsafe optimisations. The rest is left to the library.
#include "lowering/vulkan/builtins/families.h"

#include "analysis/signs.h"

#include <math.h>

typedef struct Row {
  Expander *expand;
  const char *intrinsic;
  double factor;
  bool is_native;   // any precision will do, and any result outside the domain
  bool needs_leave; // only for a call with the afn flag
} Row;

static const Row *row_of(const Call *x);

static LLVMValueRef real(const Call *x, double value) { return const_real(x->type, value); }

static bool is_double(LLVMTypeRef type) {
  return LLVMGetTypeKind(scalar_of(type)) == LLVMDoubleTypeKind;
}

static LLVMValueRef with_flag(const Call *x, LLVMValueRef call, LLVMFastMathFlags flag) {
  if (LLVMIsAInstruction(call))
    LLVMSetFastMathFlags(call, LLVMGetFastMathFlags(x->instruction) | flag);
  return call;
}

static LLVMValueRef build_like(const Call *x, const char *intrinsic, LLVMValueRef value) {
  return with_flags_of(x->instruction, build_unary(x->unit, intrinsic, value));
}

// Exact functions.

static LLVMValueRef expand_unary(const Call *x) {
  return build_like(x, row_of(x)->intrinsic, x->a);
}

static LLVMValueRef expand_binary(const Call *x) {
  return with_flags_of(x->instruction, build_binary(x->unit, row_of(x)->intrinsic, x->a, x->b));
}

// OpenCL's fmin and fmax may return either of two zeros.
static LLVMValueRef build_extreme(const Call *x, const char *name, LLVMValueRef a, LLVMValueRef b) {
  return with_flag(x, build_binary(x->unit, name, a, b), LLVMFastMathNoSignedZeros);
}

static LLVMValueRef expand_extreme(const Call *x) {
  return build_extreme(x, row_of(x)->intrinsic, x->a, x->b);
}

static LLVMValueRef build_clamp(const Call *x, LLVMValueRef value, LLVMValueRef low,
                                LLVMValueRef high) {
  return build_extreme(x, "llvm.minnum", build_extreme(x, "llvm.maxnum", value, low), high);
}

static LLVMValueRef expand_clamp(const Call *x) { return build_clamp(x, x->a, x->b, x->c); }

static LLVMValueRef expand_by_magnitude(const Call *x) {
  Unit *unit = x->unit;
  LLVMRealPredicate wins = x->callee->extended == OpenCLstd_Maxmag ? LLVMRealOGT : LLVMRealOLT;
  LLVMValueRef a = build_like(x, "llvm.fabs", x->a), b = build_like(x, "llvm.fabs", x->b);
  LLVMValueRef result = expand_extreme(x);
  result = build_select(unit, build_fcmp(unit, wins, b, a), x->b, result);
  return build_select(unit, build_fcmp(unit, wins, a, b), x->a, result);
}

static LLVMValueRef expand_fdim(const Call *x) {
  LLVMValueRef difference = build_real(x, LLVMFSub, x->a, x->b);
  return build_select(x->unit, build_fcmp(x->unit, LLVMRealOLE, x->a, x->b), real(x, 0),
                      difference);
}

static LLVMValueRef expand_nan(const Call *x) { return real(x, NAN); }

static LLVMValueRef build_second_result(const Call *x, LLVMValueRef value) {
  return LLVMBuildStore(x->unit->builder, value, x->b);
}

static LLVMValueRef expand_frexp(const Call *x) {
  Unit *unit = x->unit;
  LLVMTypeRef members[] = {x->type, shaped_like(unit->i32, x->type)};
  LLVMValueRef pair = build_intrinsic(
      unit, "llvm.frexp", LLVMStructTypeInContext(unit->llvm, members, 2, false), ARGUMENTS(x->a));
  LLVMValueRef exponent = LLVMBuildExtractValue(unit->builder, pair, 1, "");
  build_second_result(x, build_select(unit, build_class_test(unit, x->a, IS_FINITE), exponent,
                                      LLVMConstNull(members[1])));
  return LLVMBuildExtractValue(unit->builder, pair, 0, "");
}

// Stores the whole part, and returns the rest. That of a whole number is a zero of its sign.
static LLVMValueRef expand_split(const Call *x) {
  Unit *unit = x->unit;
  LLVMValueRef whole = expand_unary(x);
  build_second_result(x, whole);
  LLVMValueRef rest = build_real(x, LLVMFSub, x->a, whole);
  LLVMValueRef zero = build_binary(unit, "llvm.copysign", real(x, 0), x->a);
  if (x->callee->extended == OpenCLstd_Modf)
    return build_select(unit, build_fcmp(unit, LLVMRealOEQ, x->a, whole), zero, rest);
  // fract stays below 1, and is +0 for a negative whole number.
  double below_one = 1 - 0.5 / (double)(float_format(unit, x->type).fraction + 1);
  rest = build_select(unit, build_fcmp_to(unit, LLVMRealOGT, rest, below_one), real(x, below_one),
                      rest);
  return build_select(unit, build_class_test(unit, x->a, IS_INFINITE | IS_ZERO), zero, rest);
}

static LLVMValueRef expand_sign(const Call *x) {
  Unit *unit = x->unit;
  LLVMValueRef one = build_binary(unit, "llvm.copysign", real(x, 1), x->a);
  LLVMValueRef result = build_select(unit, build_class_test(unit, x->a, IS_ZERO), x->a, one);
  return build_select(unit, build_class_test(unit, x->a, IS_NAN), real(x, 0), result);
}

static LLVMValueRef expand_step(const Call *x) {
  return build_select(x->unit, build_fcmp(x->unit, LLVMRealOLT, x->b, x->a), real(x, 0),
                      real(x, 1));
}

// Short formulas.

static LLVMValueRef build_mad(const Call *x, LLVMValueRef a, LLVMValueRef b, LLVMValueRef c) {
  return with_flags_of(x->instruction,
                       build_intrinsic(x->unit, "llvm.fmuladd", x->type, ARGUMENTS(a, b, c)));
}

static LLVMValueRef expand_mad(const Call *x) { return build_mad(x, x->a, x->b, x->c); }

static LLVMValueRef expand_mix(const Call *x) {
  return build_mad(x, build_real(x, LLVMFSub, x->b, x->a), x->c, x->a);
}

static LLVMValueRef expand_smoothstep(const Call *x) {
  LLVMValueRef along = build_real(x, LLVMFSub, x->c, x->a);
  LLVMValueRef t =
      allow_inexact(x->unit, build_real(x, LLVMFDiv, along, build_real(x, LLVMFSub, x->b, x->a)));
  t = build_clamp(x, t, real(x, 0), real(x, 1));
  LLVMValueRef square = build_real(x, LLVMFMul, t, t);
  return build_real(x, LLVMFMul, square, build_mad(x, real(x, -2), t, real(x, 3)));
}

static LLVMValueRef build_scaled(const Call *x, LLVMValueRef value) {
  return build_real(x, LLVMFMul, value, real(x, row_of(x)->factor));
}

static LLVMValueRef expand_scaling(const Call *x) { return build_scaled(x, x->a); }

static LLVMValueRef build_quotient(const Call *x, LLVMValueRef a, LLVMValueRef b) {
  LLVMValueRef quotient = build_real(x, LLVMFDiv, a, b);
  return row_of(x)->is_native ? with_flag(x, quotient, LLVMFastMathApproxFunc)
                              : allow_inexact(x->unit, quotient);
}

static LLVMValueRef expand_divide(const Call *x) { return build_quotient(x, x->a, x->b); }

static LLVMValueRef expand_recip(const Call *x) { return build_quotient(x, real(x, 1), x->a); }

// Roots. GLSL.std.450 leaves undefined the inverse root of zero and of negative numbers.

LLVMValueRef build_inverse_root(const Call *x, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  // Vulkan promises only a float's precision for the instruction, and no subnormal numbers.
  if (is_double(type) && target_has(&x->unit->target, FEATURE_INT64)) // as the library needs
    return build_named_call(x->unit, "__spirv_ocl_rsqrt", type, ARGUMENTS(value));
  if (is_double(type) || keeps_subnormals(x->unit, type))
    return build_real(x, LLVMFDiv, const_real(type, 1), build_like(x, "llvm.sqrt", value));
  return build_named_call(x->unit, "__spirv_glsl_InverseSqrt", type, ARGUMENTS(value));
}

static LLVMValueRef expand_sqrt(const Call *x) {
  LLVMValueRef root = expand_unary(x);
  if (row_of(x)->is_native)
    return with_flag(x, root, LLVMFastMathApproxFunc | LLVMFastMathNoNaNs);
  bool is_exact = x->callee->extended == OpenCLstd_Sqrt && !may_be_inexact(x->unit, x->instruction);
  return is_exact ? root : allow_inexact(x->unit, root);
}

static LLVMValueRef expand_native_rsqrt(const Call *x) { return build_inverse_root(x, x->a); }

static LLVMValueRef expand_rsqrt(const Call *x) {
  Unit *unit = x->unit;
  if (is_double(x->type) &&
      (target_has(&unit->target, FEATURE_INT64) || !allows(x, LLVMFastMathApproxFunc)))
    return NULL; // for the library
  LLVMValueRef root = build_inverse_root(x, build_at_least_float(unit, x->a));
  root = LLVMBuildFPCast(unit->builder, root, x->type, "");
  Sign sign = known_sign(unit, x->a);
  if (sign == SIGN_UNKNOWN && !allows(x, LLVMFastMathNoNaNs))
    root = build_select(unit, build_fcmp_to(unit, LLVMRealOLT, x->a, 0), real(x, NAN), root);
  if (sign == SIGN_POSITIVE || allows(x, LLVMFastMathNoInfs))
    return root;
  LLVMValueRef pole = build_binary(unit, "llvm.copysign", real(x, INFINITY), x->a);
  return build_select(unit, build_fcmp_to(unit, LLVMRealOEQ, x->a, 0), pole, root);
}

// Approximations, which GLSL.std.450 does not have for double.

static LLVMValueRef build_coarse(const Call *x, LLVMValueRef value) {
  return with_flag(x, build_unary(x->unit, row_of(x)->intrinsic, value), LLVMFastMathApproxFunc);
}

static LLVMValueRef expand_coarse(const Call *x) {
  const Row *row = row_of(x);
  if (is_double(x->type) || (row->needs_leave && !allows(x, LLVMFastMathApproxFunc)))
    return NULL;
  if (!row->intrinsic)
    return build_named_call(x->unit, "__spirv_glsl_Pow", x->type, ARGUMENTS(x->a, x->b));
  if (row->factor == 0)
    return build_coarse(x, x->a);
  // Base 10, by way of base 2.
  return row->factor > 1 ? build_coarse(x, build_scaled(x, x->a))
                         : build_scaled(x, build_coarse(x, x->a));
}

#define ROW(op, ...) [OpenCLstd_##op] = {.expand = __VA_ARGS__}
#define NATIVE(name, ...) ROW(Native_##name, __VA_ARGS__, .is_native = true)
#define COARSE(op, name, ...)                                                                      \
  NATIVE(name, expand_coarse, __VA_ARGS__), ROW(op, expand_coarse, __VA_ARGS__, .needs_leave = true)

static const Row rows[EXTENDED_COUNT] = {
    ROW(Ceil, expand_unary, "llvm.ceil"),
    ROW(Fabs, expand_unary, "llvm.fabs"),
    ROW(Floor, expand_unary, "llvm.floor"),
    ROW(Rint, expand_unary, "llvm.roundeven"),
    ROW(Round, expand_unary, "llvm.round"),
    ROW(Trunc, expand_unary, "llvm.trunc"),
    ROW(Copysign, expand_binary, "llvm.copysign"),
    ROW(Ldexp, expand_binary, "llvm.ldexp"),
    ROW(Fmax, expand_extreme, "llvm.maxnum"),
    ROW(Fmin, expand_extreme, "llvm.minnum"),
    ROW(FMax_common, expand_extreme, "llvm.maxnum"),
    ROW(FMin_common, expand_extreme, "llvm.minnum"),
    ROW(FClamp, expand_clamp),
    ROW(Maxmag, expand_by_magnitude, "llvm.maxnum"),
    ROW(Minmag, expand_by_magnitude, "llvm.minnum"),
    ROW(Fdim, expand_fdim),
    ROW(Nan, expand_nan),
    ROW(Frexp, expand_frexp),
    ROW(Fract, expand_split, "llvm.floor"),
    ROW(Modf, expand_split, "llvm.trunc"),
    ROW(Sign, expand_sign),
    ROW(Step, expand_step),
    ROW(Mad, expand_mad),
    ROW(Mix, expand_mix),
    ROW(Smoothstep, expand_smoothstep),
    ROW(Degrees, expand_scaling, .factor = 180 / M_PI),
    ROW(Radians, expand_scaling, .factor = M_PI / 180),
    ROW(Sqrt, expand_sqrt, "llvm.sqrt"),
    ROW(Half_sqrt, expand_sqrt, "llvm.sqrt"),
    NATIVE(sqrt, expand_sqrt, "llvm.sqrt"),
    ROW(Rsqrt, expand_rsqrt),
    ROW(Half_rsqrt, expand_rsqrt),
    NATIVE(rsqrt, expand_native_rsqrt),
    ROW(Half_divide, expand_divide),
    ROW(Half_recip, expand_recip),
    NATIVE(divide, expand_divide),
    NATIVE(recip, expand_recip),
    COARSE(Cos, cos, "llvm.cos"),
    COARSE(Sin, sin, "llvm.sin"),
    COARSE(Tan, tan, "llvm.tan"),
    // Vulkan allows these 3 + 2|x| ULP, and OpenCL's relaxed maths only 3 + floor(2|x|).
    NATIVE(exp, expand_coarse, "llvm.exp"),
    NATIVE(exp2, expand_coarse, "llvm.exp2"),
    COARSE(Exp10, exp10, "llvm.exp2", M_LN10 / M_LN2),
    // Vulkan bounds the relative error of these three alone, as half_ functions need.
    ROW(Half_exp, expand_coarse, "llvm.exp"),
    ROW(Half_exp2, expand_coarse, "llvm.exp2"),
    ROW(Half_exp10, expand_coarse, "llvm.exp2", M_LN10 / M_LN2),
    COARSE(Log, log, "llvm.log"),
    COARSE(Log2, log2, "llvm.log2"),
    // Log2 may use all of the 3 ULP that a relaxed log10 has, and the product would add to them.
    NATIVE(log10, expand_coarse, "llvm.log2", M_LN2 / M_LN10),
    COARSE(Powr, powr, NULL),
};

static const Row *row_of(const Call *x) { return &rows[x->callee->extended]; }

Expander *maths_expander(const Callee *callee) { return rows[extended_op(callee)].expand; }
