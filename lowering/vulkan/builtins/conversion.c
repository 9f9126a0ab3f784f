// Conversions with saturation and rounding modes (OpenCL C 6.4.3). Vulkan has neither decoration
// for arithmetic, so a directed rounding is worked out in integers, where no driver can bend it.
#include "lowering/legalize/rounding.h"
#include "lowering/vulkan/builtins/families.h"

typedef struct Classes {
  NumberClass from, to;
} Classes;

static const Classes instructions[] = {
    [SpvOpConvertFToU] = {CLASS_FLOAT, CLASS_UNSIGNED},
    [SpvOpConvertFToS] = {CLASS_FLOAT, CLASS_SIGNED},
    [SpvOpConvertSToF] = {CLASS_SIGNED, CLASS_FLOAT},
    [SpvOpConvertUToF] = {CLASS_UNSIGNED, CLASS_FLOAT},
    [SpvOpUConvert] = {CLASS_UNSIGNED, CLASS_UNSIGNED},
    [SpvOpSConvert] = {CLASS_SIGNED, CLASS_SIGNED},
    [SpvOpFConvert] = {CLASS_FLOAT, CLASS_FLOAT},
    [SpvOpSatConvertSToU] = {CLASS_SIGNED, CLASS_UNSIGNED},
    [SpvOpSatConvertUToS] = {CLASS_UNSIGNED, CLASS_SIGNED},
};

static bool is_directed(int mode) { return mode != NO_ROUNDING && mode != SpvFPRoundingModeRTE; }

// Whether a directed rounding increases the magnitude of an inexact number.
static LLVMValueRef build_rounds_away(Unit *unit, int mode, LLVMValueRef is_negative) {
  if (mode == SpvFPRoundingModeRTZ)
    return LLVMConstNull(LLVMTypeOf(is_negative));
  return mode == SpvFPRoundingModeRTN ? is_negative : LLVMBuildNot(unit->builder, is_negative, "");
}

static LLVMValueRef build_plus_truth(Unit *unit, LLVMValueRef value, LLVMValueRef truth) {
  return build_op(unit, LLVMAdd, value,
                  build_resize(unit, truth, width_of(unit, LLVMTypeOf(value)), false));
}

static LLVMValueRef build_limited(Unit *unit, const char *name, LLVMValueRef value, int64_t limit) {
  return build_binary(unit, name, value, const_integer(LLVMTypeOf(value), limit));
}

static LLVMValueRef float_to_float(const Call *x) {
  Unit *unit = x->unit;
  int mode = x->callee->rounding;
  if (!is_directed(mode) || width_of(unit, x->type) >= width_of(unit, LLVMTypeOf(x->a)))
    return LLVMBuildFPCast(unit->builder, x->a, x->type, "");
  return build_from_bits(unit, build_narrowed(unit, x->a, x->type, (Rounding)mode), x->type);
}

// Clears the bits of an unsigned integer that `format` has no room for.
static LLVMValueRef build_representable(Unit *unit, LLVMValueRef value, FloatFormat format) {
  enum { LARGEST_HALF = 65504 };
  if (format.width == 16 && width_of(unit, LLVMTypeOf(value)) > 16)
    value = build_limited(unit, "llvm.umin", value, LARGEST_HALF);
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMValueRef excess = build_op_by(unit, LLVMLShr, value, format.fraction_bits + 1);
  LLVMValueRef count = build_op(unit, LLVMSub, const_integer(type, width_of(unit, type)),
                                build_zero_count(unit, "llvm.ctlz", excess));
  return build_op(unit, LLVMAnd, value, build_op(unit, LLVMShl, LLVMConstAllOnes(type), count));
}

static LLVMValueRef integer_to_float(const Call *x, bool is_signed) {
  Unit *unit = x->unit;
  FloatFormat format = float_format(unit, x->type);
  int mode = x->callee->rounding;
  if (!is_directed(mode) || width_of(unit, LLVMTypeOf(x->a)) <= format.fraction_bits + 1)
    return LLVMBuildCast(unit->builder, is_signed ? LLVMSIToFP : LLVMUIToFP, x->a, x->type, "");
  LLVMValueRef is_negative = is_signed ? build_icmp_to(unit, LLVMIntSLT, x->a, 0)
                                       : LLVMConstNull(shaped_like(unit->i1, x->type));
  LLVMValueRef magnitude = build_negation_if(unit, is_negative, x->a);
  LLVMValueRef exact = build_representable(unit, magnitude, format);
  LLVMValueRef inexact = build_icmp(unit, LLVMIntNE, exact, magnitude);
  LLVMValueRef up = build_op(unit, LLVMAnd, inexact, build_rounds_away(unit, mode, is_negative));
  LLVMValueRef bits = build_bits(unit, LLVMBuildUIToFP(unit->builder, exact, x->type, ""));
  LLVMValueRef result = build_from_bits(unit, build_plus_truth(unit, bits, up), x->type);
  if (!is_signed)
    return result;
  return build_select(unit, is_negative, LLVMBuildFNeg(unit->builder, result, ""), result);
}

static LLVMValueRef float_to_integer(const Call *x, bool is_signed) {
  static const char *const roundings[] = {[SpvFPRoundingModeRTE] = "llvm.roundeven",
                                          [SpvFPRoundingModeRTP] = "llvm.ceil",
                                          [SpvFPRoundingModeRTN] = "llvm.floor"};
  int mode = x->callee->rounding;
  LLVMValueRef value = x->a;
  if (mode != NO_ROUNDING && roundings[mode])
    value = build_unary(x->unit, roundings[mode], value);
  if (x->callee->saturates)
    return build_intrinsic(x->unit, is_signed ? "llvm.fptosi.sat" : "llvm.fptoui.sat", x->type,
                           ARGUMENTS(value));
  return LLVMBuildCast(x->unit->builder, is_signed ? LLVMFPToSI : LLVMFPToUI, value, x->type, "");
}

static LLVMValueRef integer_to_integer(const Call *x, Classes classes) {
  Unit *unit = x->unit;
  bool from_signed = classes.from == CLASS_SIGNED, to_signed = classes.to == CLASS_SIGNED;
  unsigned from_width = width_of(unit, LLVMTypeOf(x->a)), to_width = width_of(unit, x->type);
  bool saturates =
      x->callee->saturates || (x->callee->form == FORM_INSTRUCTION && from_signed != to_signed);
  LLVMValueRef value = x->a;
  if (saturates && from_signed && (!to_signed || to_width < from_width)) {
    LLVMValueRef least = const_smallest(unit, x->type, to_signed);
    value = build_binary(unit, "llvm.smax", value, build_resize(unit, least, from_width, true));
  }
  if (saturates && to_width - to_signed < from_width - from_signed) {
    LLVMValueRef most = const_low_bits(unit, LLVMTypeOf(value), to_width - to_signed);
    value = build_binary(unit, from_signed ? "llvm.smin" : "llvm.umin", value, most);
  }
  return build_resize(unit, value, to_width, from_signed);
}

static LLVMValueRef expand_conversion(const Call *x) {
  const Callee *callee = x->callee;
  Classes classes = callee->form == FORM_CONVERT
                        ? (Classes){callee->number_class, callee->result_class}
                        : instructions[callee->op];
  if (classes.from == CLASS_FLOAT)
    return classes.to == CLASS_FLOAT ? float_to_float(x)
                                     : float_to_integer(x, classes.to == CLASS_SIGNED);
  return classes.to == CLASS_FLOAT ? integer_to_float(x, classes.from == CLASS_SIGNED)
                                   : integer_to_integer(x, classes);
}

Expander *conversion_expander(const Callee *callee) {
  bool converts = callee->form == FORM_CONVERT ||
                  is_instruction(callee, SpvOpConvertFToU, SpvOpFConvert, 1) ||
                  is_instruction(callee, SpvOpSatConvertSToU, SpvOpSatConvertUToS, 1);
  return converts ? expand_conversion : NULL;
}
