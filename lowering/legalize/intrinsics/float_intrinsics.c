// Expands the floating-point intrinsics that the target has no exact instruction for, in any of
// the four formats. Signs, classes and exponents are computed on the bits, since a driver may
// change zeros, NaNs and subnormal numbers in floating-point instructions.
#include "lowering/legalize/expand.h"

#include "lowering/build/flow.h"
#include "lowering/legalize/rounding.h"

#include <math.h>

static FloatFormat format_of(const Unit *unit, LLVMValueRef value) {
  return float_format(unit, LLVMTypeOf(value));
}

static LLVMValueRef build_magnitude_bits(Unit *unit, LLVMValueRef value) {
  return build_op_by(unit, LLVMAnd, build_bits(unit, value), ~format_of(unit, value).sign);
}

static LLVMValueRef build_is_nan(Unit *unit, LLVMValueRef value) {
  return build_fcmp(unit, LLVMRealUNO, value, value);
}

// The number with the bits `magnitude` and the sign of `model`.
static LLVMValueRef build_signed_like(Unit *unit, LLVMValueRef magnitude, LLVMValueRef model) {
  LLVMValueRef sign =
      build_op_by(unit, LLVMAnd, build_bits(unit, model), format_of(unit, model).sign);
  return build_from_bits(unit, build_op(unit, LLVMOr, magnitude, sign), LLVMTypeOf(model));
}

static LLVMValueRef build_quiet(Unit *unit, LLVMValueRef nan) {
  int64_t quiet = (format_of(unit, nan).fraction + 1) / 2;
  return build_from_bits(unit, build_op_by(unit, LLVMOr, build_bits(unit, nan), quiet),
                         LLVMTypeOf(nan));
}

// Equal numbers differ at most in the sign of zero, which the minimum has if either has it.
static LLVMValueRef expand_extremum(Unit *unit, LLVMValueRef call, bool is_maximum, bool nan_wins) {
  LLVMValueRef a = operand(call, 0), b = operand(call, 1), a_bits = build_bits(unit, a);
  LLVMValueRef tie = build_op(unit, is_maximum ? LLVMAnd : LLVMOr, a_bits, build_bits(unit, b));
  LLVMValueRef a_wins = build_fcmp(unit, is_maximum ? LLVMRealOGT : LLVMRealOLT, a, b);
  a_wins = build_op(unit, LLVMOr, a_wins, build_is_nan(unit, nan_wins ? a : b));
  LLVMValueRef result = build_select(unit, a_wins, a, b);
  tie = build_from_bits(unit, tie, LLVMTypeOf(a));
  return build_select(unit, build_fcmp(unit, LLVMRealOEQ, a, b), tie, result);
}

static LLVMValueRef build_in_range(Unit *unit, LLVMValueRef bits, int64_t first, int64_t last) {
  if (first == last)
    return build_icmp_to(unit, LLVMIntEQ, bits, first);
  if (const_integer(LLVMTypeOf(bits), last) == const_largest(unit, LLVMTypeOf(bits), true))
    return build_icmp_to(unit, LLVMIntSGE, bits, first);
  return build_icmp_to(unit, LLVMIntULE, build_op_by(unit, LLVMSub, bits, first), last - first);
}

// The bits of the test are: signalling NaN, quiet NaN; -infinity, -normal, -subnormal, -0; and the
// positive classes in the opposite order. Each class is a range of magnitudes, and neighbours that
// are wanted with the same signs make one range.
static LLVMValueRef expand_class_test(Unit *unit, LLVMValueRef value, uint64_t test) {
  FloatFormat format = format_of(unit, value);
  int64_t quiet = format.infinity + (format.fraction + 1) / 2;
  const struct {
    unsigned positive, negative;
    int64_t first, last;
  } classes[] = {{6, 5, 0, 0},
                 {7, 4, 1, format.fraction},
                 {8, 3, format.fraction + 1, format.infinity - 1},
                 {9, 2, format.infinity, format.infinity},
                 {0, 0, format.infinity + 1, quiet - 1},
                 {1, 1, quiet, ~format.sign}};
  LLVMValueRef magnitude = build_magnitude_bits(unit, value);
  LLVMValueRef result = LLVMConstNull(shaped_like(unit->i1, LLVMTypeOf(value)));
  enum { POSITIVE = 1, NEGATIVE = 2 };
  unsigned signs[COUNT_OF(classes) + 1] = {0};
  for (size_t i = 0; i < COUNT_OF(classes); i++)
    signs[i] =
        (test >> classes[i].positive & 1) * POSITIVE | (test >> classes[i].negative & 1) * NEGATIVE;
  for (size_t first = 0, last = 0; first < COUNT_OF(classes); first = ++last) {
    if (!signs[first])
      continue;
    while (signs[last + 1] == signs[first])
      last++;
    LLVMValueRef bits = signs[first] == (POSITIVE | NEGATIVE) ? magnitude : build_bits(unit, value);
    int64_t sign = signs[first] & POSITIVE ? 0 : format.sign;
    result = build_op(
        unit, LLVMOr, result,
        build_in_range(unit, bits, classes[first].first | sign, classes[last].last | sign));
  }
  return result;
}

static LLVMValueRef expand_frexp(Unit *unit, LLVMValueRef call) {
  LLVMValueRef value = operand(call, 0), magnitude = build_magnitude_bits(unit, value);
  FloatFormat format = format_of(unit, value);
  // A subnormal number moves up until its leading bit is where a normal one's is implied.
  LLVMValueRef zeros = build_zero_count(unit, "llvm.ctlz", magnitude);
  LLVMValueRef shift =
      build_binary(unit, "llvm.usub.sat", zeros,
                   const_integer(LLVMTypeOf(zeros), format.width - format.fraction_bits - 1));
  LLVMValueRef normal = build_op(unit, LLVMShl, magnitude, shift);
  LLVMValueRef exponent = build_op_by(unit, LLVMLShr, normal, format.fraction_bits);
  exponent = build_op_by(unit, LLVMSub, build_op(unit, LLVMSub, exponent, shift), format.bias - 1);
  LLVMValueRef fraction =
      build_op_by(unit, LLVMOr, build_op_by(unit, LLVMAnd, normal, format.fraction),
                  (format.bias - 1) << format.fraction_bits);
  LLVMValueRef is_ordinary = build_in_range(unit, magnitude, 1, format.infinity - 1);
  fraction = build_signed_like(unit, build_select(unit, is_ordinary, fraction, magnitude), value);
  exponent = build_select(unit, is_ordinary, exponent, LLVMConstNull(LLVMTypeOf(exponent)));
  unsigned width = width_of(unit, member_type(LLVMTypeOf(call), 1));
  return build_pair(unit, fraction, build_resize(unit, exponent, width, true));
}

static LLVMValueRef build_clamped(Unit *unit, LLVMValueRef value, int64_t low, int64_t high) {
  value = build_binary(unit, "llvm.smax", value, const_integer(LLVMTypeOf(value), low));
  return build_binary(unit, "llvm.smin", value, const_integer(LLVMTypeOf(value), high));
}

static LLVMValueRef build_scaled(Unit *unit, LLVMValueRef value, LLVMValueRef power) {
  FloatFormat format = format_of(unit, value);
  LLVMValueRef field =
      build_resize(unit, build_op_by(unit, LLVMAdd, power, format.bias), format.width, false);
  LLVMValueRef bits = build_op_by(unit, LLVMShl, field, format.fraction_bits);
  return build_op(unit, LLVMFMul, value, build_from_bits(unit, bits, LLVMTypeOf(value)));
}

static LLVMValueRef expand_ldexp(Unit *unit, LLVMValueRef call) {
  enum { BEYOND_ANY_RANGE = 1 << 12 };
  LLVMValueRef value = operand(call, 0), power = operand(call, 1);
  LLVMTypeRef type = LLVMTypeOf(value);
  if (width_of(unit, LLVMTypeOf(power)) > 32)
    power = build_clamped(unit, power, -BEYOND_ANY_RANGE, BEYOND_ANY_RANGE);
  power = build_resize(unit, power, 32, true);
  power = build_splat(unit, power, type);
  if (unit->target.maths == MATHS_OPENCL_STD)
    return build_binary(unit, "llvm.ldexp", value, power);

  // With the number's own exponent added to the power, one exact step and one that rounds remain.
  FloatFormat format = format_of(unit, value);
  LLVMTypeRef members[] = {type, LLVMTypeOf(power)};
  LLVMValueRef parts = build_intrinsic(
      unit, "llvm.frexp", LLVMStructTypeInContext(unit->llvm, members, 2, false), ARGUMENTS(value));
  power = build_clamped(unit, power, -BEYOND_ANY_RANGE, BEYOND_ANY_RANGE);
  power = build_op(unit, LLVMAdd, power, LLVMBuildExtractValue(unit->builder, parts, 1, ""));
  LLVMValueRef first = build_clamped(unit, power, 2 - format.bias, format.bias);
  LLVMValueRef second =
      build_clamped(unit, build_op(unit, LLVMSub, power, first), 1 - format.bias, format.bias);
  value = build_scaled(unit, LLVMBuildExtractValue(unit->builder, parts, 0, ""), first);
  return build_scaled(unit, value, second);
}

static LLVMValueRef expand_modf(Unit *unit, LLVMValueRef value) {
  LLVMValueRef whole = build_unary(unit, "llvm.trunc", value);
  LLVMValueRef rest = build_magnitude_bits(unit, build_op(unit, LLVMFSub, value, whole));
  rest = build_select(unit, build_fcmp(unit, LLVMRealOEQ, value, whole), // or else infinity is NaN
                      LLVMConstNull(LLVMTypeOf(rest)), rest);
  return build_pair(unit, build_signed_like(unit, rest, value), whole);
}

// Halves go away from zero.
static LLVMValueRef expand_round(Unit *unit, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMValueRef size = build_unary(unit, "llvm.fabs", value);
  LLVMValueRef whole = build_unary(unit, "llvm.trunc", size);
  LLVMValueRef goes_up =
      build_fcmp(unit, LLVMRealOGE, build_op(unit, LLVMFSub, size, whole), const_real(type, 0.5));
  whole = build_select(unit, goes_up, build_op(unit, LLVMFAdd, whole, const_real(type, 1)), whole);
  return build_signed_like(unit, build_bits(unit, whole), value);
}

static LLVMValueRef build_is_negative(Unit *unit, LLVMValueRef value) {
  return build_fcmp(unit, LLVMRealOLT, value, LLVMConstNull(LLVMTypeOf(value)));
}

static LLVMValueRef expand_trunc(Unit *unit, LLVMValueRef value) {
  LLVMValueRef up = build_unary(unit, "llvm.ceil", value);
  LLVMValueRef down = build_unary(unit, "llvm.floor", value);
  return build_select(unit, build_is_negative(unit, value), up, down);
}

// From `whole` up, a number has no bits for a fraction, so a sum with it rounds to an integer.
static LLVMValueRef expand_round_to_even(Unit *unit, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMValueRef whole = const_real(type, ldexp(1, (int)format_of(unit, value).fraction_bits));
  LLVMValueRef size = build_unary(unit, "llvm.fabs", value);
  LLVMValueRef nearest = build_op(unit, LLVMFSub, build_op(unit, LLVMFAdd, size, whole), whole);
  nearest = build_select(unit, build_fcmp(unit, LLVMRealOLT, size, whole), nearest, size);
  // A multiplication restores the sign, since setting a double's sign bit would need shaderInt64.
  LLVMValueRef sign =
      build_select(unit, build_is_negative(unit, value), const_real(type, -1), const_real(type, 1));
  LLVMValueRef is_zero = build_fcmp(unit, LLVMRealOEQ, value, LLVMConstNull(type));
  return build_op(unit, LLVMFMul, nearest, build_select(unit, is_zero, value, sign));
}

// Squares and multiplies from the exponent's lowest bit up.
static LLVMValueRef expand_integer_power(Unit *unit, LLVMValueRef call) {
  LLVMValueRef exponent = operand(call, 1), one = const_real(LLVMTypeOf(call), 1);
  if (is_vector(LLVMTypeOf(exponent)))
    return refuse_intrinsic(unit, call, "its exponent must be a scalar");
  if (width_of(unit, LLVMTypeOf(exponent)) < 32)
    exponent = build_resize(unit, exponent, 32, true);
  LLVMValueRef is_negative = build_icmp_to(unit, LLVMIntSLT, exponent, 0);
  LLVMValueRef magnitude = build_negation_if(unit, is_negative, exponent);
  Loop loop = open_loop(unit, call);
  LLVMValueRef product = loop_variable(unit, &loop, one);
  LLVMValueRef square = loop_variable(unit, &loop, operand(call, 0));
  LLVMValueRef bits = loop_variable(unit, &loop, magnitude);
  loop_while(unit, &loop, build_icmp_to(unit, LLVMIntNE, bits, 0));
  LLVMValueRef grown = build_op(unit, LLVMFMul, product, square);
  loop_carry(unit, product, build_select(unit, build_resize(unit, bits, 1, false), grown, product));
  loop_carry(unit, square, build_op(unit, LLVMFMul, square, square));
  loop_carry(unit, bits, build_op_by(unit, LLVMLShr, bits, 1));
  close_loop(unit, &loop);
  return build_select(unit, is_negative, build_op(unit, LLVMFDiv, one, product), product);
}

// A NaN becomes zero first, since maxnum may pass on a signalling one.
static LLVMValueRef build_clamped_float(Unit *unit, LLVMValueRef value, double low, double high) {
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMValueRef zero = LLVMConstNull(type);
  value = build_select(unit, build_fcmp(unit, low < 0 ? LLVMRealONE : LLVMRealOGT, value, zero),
                       value, zero);
  if (low < 0)
    value = build_binary(unit, "llvm.maxnum", value, const_real(type, low));
  return build_binary(unit, "llvm.minnum", value, const_real(type, high));
}

// SPIR-V leaves the behaviour of a conversion undefined out of range, so it never sees such a
// value.
static LLVMValueRef expand_saturating_conversion(Unit *unit, LLVMValueRef call, bool is_signed) {
  LLVMValueRef value = operand(call, 0);
  LLVMTypeRef from = LLVMTypeOf(value), to = LLVMTypeOf(call);
  LLVMOpcode convert = is_signed ? LLVMFPToSI : LLVMFPToUI;
  unsigned digits = width_of(unit, to) - is_signed;
  double bound = ldexp(1, (int)digits);                     // infinity, if it is out of range
  if (digits <= format_of(unit, value).fraction_bits + 1) { // both limits are floats
    value = build_clamped_float(unit, value, is_signed ? -bound : 0, bound - 1);
    return LLVMBuildCast(unit->builder, convert, value, to, "");
  }
  LLVMValueRef is_high = build_fcmp(unit, LLVMRealOGE, value, const_real(from, bound));
  LLVMValueRef is_low =
      build_fcmp(unit, LLVMRealOLE, value, const_real(from, is_signed ? -bound : 0));
  LLVMValueRef is_outside = build_op(unit, LLVMOr, is_high, is_low);
  is_outside = build_op(unit, LLVMOr, is_outside, build_is_nan(unit, value));
  value = build_select(unit, is_outside, LLVMConstNull(from), value);
  LLVMValueRef result = LLVMBuildCast(unit->builder, convert, value, to, "");
  result = build_select(unit, is_high, const_largest(unit, to, is_signed), result);
  return build_select(unit, is_low, const_smallest(unit, to, is_signed), result);
}

static LLVMValueRef expand_directed_truncation(Unit *unit, LLVMValueRef call) {
  static const char *const names[] = {[ROUND_TO_EVEN] = "round.tonearest",
                                      [ROUND_TIES_AWAY] = "round.tonearestaway",
                                      [ROUND_TOWARD_ZERO] = "round.towardzero",
                                      [ROUND_UPWARD] = "round.upward",
                                      [ROUND_DOWNWARD] = "round.downward"};
  const char *name = metadata_text(&unit->scratch, operand(call, 1));
  LLVMTypeRef type = LLVMTypeOf(call);
  if (width_of(unit, type) >= width_of(unit, LLVMTypeOf(operand(call, 0))))
    return refuse_intrinsic(unit, call, "its result must be narrower than its argument");
  unsigned rounding = COUNT_OF(names) - 1;
  while (rounding && strcmp(name, names[rounding]) != 0)
    rounding--;
  return build_from_bits(unit, build_narrowed(unit, operand(call, 0), type, (Rounding)rounding),
                         type);
}

static LLVMValueRef expand_sine_and_cosine_of_turns(Unit *unit, LLVMValueRef call) {
  LLVMValueRef value = operand(call, 0);
  if (unit->target.maths != MATHS_OPENCL_STD)
    return refuse_intrinsic(unit, call, "GLSL.std.450 has nothing precise enough");
  LLVMTypeRef type = LLVMTypeOf(value);
  if (width_of(unit, type) == 16 && !(is_float(scalar_of(type)) && has_half_functions(unit)))
    value = LLVMBuildFPExt(unit->builder, value, floats_like(unit, type), "");
  LLVMValueRef sine =
      build_named_call(unit, "__spirv_ocl_sinpi", LLVMTypeOf(value), ARGUMENTS(value));
  sine = LLVMBuildFPTrunc(unit->builder, sine, type, "");
  LLVMValueRef cosine =
      build_named_call(unit, "__spirv_ocl_cospi", LLVMTypeOf(value), ARGUMENTS(value));
  return build_pair(unit, sine, LLVMBuildFPTrunc(unit->builder, cosine, type, ""));
}

// The product of two halves is exact in float. The sum is rounded to odd, with its error from
// Knuth's TwoSum, so that rounding it again to half gives the right answer.
static LLVMValueRef build_fused_in_float(Unit *unit, const LLVMValueRef *arguments) {
  LLVMValueRef product = build_op(unit, LLVMFMul, arguments[0], arguments[1]), c = arguments[2];
  LLVMValueRef sum = build_op(unit, LLVMFAdd, product, c);
  LLVMValueRef of_c = build_op(unit, LLVMFSub, sum, product);
  LLVMValueRef error = build_op(unit, LLVMFSub, product, build_op(unit, LLVMFSub, sum, of_c));
  error = build_op(unit, LLVMFAdd, error, build_op(unit, LLVMFSub, c, of_c));
  LLVMValueRef bits = build_bits(unit, sum);
  LLVMValueRef signs = build_op(unit, LLVMXor, bits, build_bits(unit, error));
  LLVMValueRef odd = build_op(unit, LLVMSub, bits, build_op_by(unit, LLVMLShr, signs, 31));
  odd = build_from_bits(unit, build_op_by(unit, LLVMOr, odd, 1), LLVMTypeOf(sum));
  LLVMValueRef is_inexact = build_fcmp(unit, LLVMRealONE, error, LLVMConstNull(LLVMTypeOf(sum)));
  return build_select(unit, is_inexact, odd, sum);
}

// The same call on floats, in place of numbers of 16 bits.
static LLVMValueRef expand_in_float(Unit *unit, LLVMValueRef call) {
  LLVMTypeRef type = LLVMTypeOf(call), floats = floats_like(unit, type);
  Values arguments = new_values(unit, LLVMGetNumArgOperands(call));
  for (unsigned i = 0; i < arguments.count; i++)
    arguments.items[i] = LLVMTypeOf(operand(call, i)) == type
                             ? LLVMBuildFPExt(unit->builder, operand(call, i), floats, "")
                             : operand(call, i);
  bool fuses_halves = intrinsic_of(call) == INTRINSIC_fma && is_float(scalar_of(type));
  LLVMValueRef result =
      fuses_halves ? build_fused_in_float(unit, arguments.items)
                   : with_flags_of(call, build_intrinsic(unit, intrinsic_name(call), floats,
                                                         arguments.items, arguments.count));
  return LLVMBuildFPTrunc(unit->builder, result, type, "");
}

// The intrinsics that round to a whole number, and the maths functions.
static LLVMValueRef expand_function(Unit *unit, LLVMValueRef call) {
  if (width_of(unit, LLVMTypeOf(call)) == 16)
    return expand_in_float(unit, call);
  switch (intrinsic_of(call)) {
  case INTRINSIC_ldexp:
    return expand_ldexp(unit, call);
  case INTRINSIC_trunc:
    return expand_trunc(unit, operand(call, 0));
  case INTRINSIC_rint:
  case INTRINSIC_nearbyint:
  case INTRINSIC_roundeven:
    return expand_round_to_even(unit, operand(call, 0));
  case INTRINSIC_round:
    return expand_round(unit, operand(call, 0));
  default:
    return refuse_intrinsic(unit, call, "GLSL.std.450 has nothing precise enough");
  }
}

static LLVMValueRef expand_remainder(Unit *unit, LLVMValueRef old) {
  LLVMTypeRef floats = floats_like(unit, LLVMTypeOf(old));
  LLVMValueRef a = LLVMBuildFPExt(unit->builder, operand(old, 0), floats, "");
  LLVMValueRef b = LLVMBuildFPExt(unit->builder, operand(old, 1), floats, "");
  return LLVMBuildFPTrunc(unit->builder, build_op(unit, LLVMFRem, a, b), LLVMTypeOf(old), "");
}

static LLVMValueRef expand_float_intrinsic(Unit *unit, LLVMValueRef call) {
  if (!LLVMIsACallInst(call))
    return expand_remainder(unit, call);
  LLVMTypeRef type = LLVMTypeOf(call), half = LLVMHalfTypeInContext(unit->llvm);
  LLVMValueRef value = operand(call, 0);
  Intrinsic intrinsic = intrinsic_of(call);
  switch (intrinsic) {
  case INTRINSIC_fabs:
    return build_from_bits(unit, build_magnitude_bits(unit, value), type);
  case INTRINSIC_copysign:
    return build_signed_like(unit, build_magnitude_bits(unit, value), operand(call, 1));
  case INTRINSIC_canonicalize:
    return build_select(unit, build_is_nan(unit, value), build_quiet(unit, value), value);
  case INTRINSIC_minnum:
  case INTRINSIC_minimumnum:
  case INTRINSIC_minimum:
    return expand_extremum(unit, call, false, intrinsic == INTRINSIC_minimum);
  case INTRINSIC_maxnum:
  case INTRINSIC_maximumnum:
  case INTRINSIC_maximum:
    return expand_extremum(unit, call, true, intrinsic == INTRINSIC_maximum);
  case INTRINSIC_is_fpclass:
    return expand_class_test(unit, value, constant_operand(call, 1));
  case INTRINSIC_fmuladd:
    return build_op(unit, LLVMFAdd, build_op(unit, LLVMFMul, value, operand(call, 1)),
                    operand(call, 2));
  case INTRINSIC_frexp:
    return expand_frexp(unit, call);
  case INTRINSIC_modf:
    return expand_modf(unit, value);
  case INTRINSIC_powi:
    return expand_integer_power(unit, call);
  case INTRINSIC_sincos: {
    LLVMValueRef sine = with_flags_of(call, build_unary(unit, "llvm.sin", value));
    return build_pair(unit, sine, with_flags_of(call, build_unary(unit, "llvm.cos", value)));
  }
  case INTRINSIC_sincospi:
    return expand_sine_and_cosine_of_turns(unit, call);
  case INTRINSIC_lround:
  case INTRINSIC_llround:
    return LLVMBuildFPToSI(unit->builder, build_unary(unit, "llvm.round", value), type, "");
  case INTRINSIC_lrint:
  case INTRINSIC_llrint:
    return LLVMBuildFPToSI(unit->builder, build_unary(unit, "llvm.rint", value), type, "");
  case INTRINSIC_fptosi_sat:
  case INTRINSIC_fptoui_sat:
    return expand_saturating_conversion(unit, call, intrinsic == INTRINSIC_fptosi_sat);
  case INTRINSIC_fptrunc_round:
    return expand_directed_truncation(unit, call);
  case INTRINSIC_convert_to_fp16:
    return build_bits(unit, LLVMBuildFPTrunc(unit->builder, value, half, ""));
  case INTRINSIC_convert_from_fp16:
    return LLVMBuildFPExt(unit->builder, build_from_bits(unit, value, half), type, "");
  default:
    return expand_function(unit, call);
  }
}

EXPANSION_PASS(float_intrinsics_pass, "float-intrinsics", NEED_FLOAT_INTRINSICS,
               expand_float_intrinsic);
