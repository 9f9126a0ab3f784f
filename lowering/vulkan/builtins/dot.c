// Integer dot products, of cl_khr_integer_dot_product and of SPV_KHR_integer_dot_product. A Vulkan
// device that has them gets its instructions, and any other plain arithmetic.
#include "lowering/vulkan/builtins/families.h"

// In the order of their opcodes.
static const struct {
  const char *name;
  IntegerDot dot;
} instructions[] = {
    {"__spirv_SDot", {.is_signed = {true, true}}},
    {"__spirv_UDot", {.is_signed = {false, false}}},
    {"__spirv_SUDot", {.is_signed = {true, false}}},
    {"__spirv_SDotAccSat", {.accumulates = true, .is_signed = {true, true}}},
    {"__spirv_UDotAccSat", {.accumulates = true, .is_signed = {false, false}}},
    {"__spirv_SUDotAccSat", {.accumulates = true, .is_signed = {true, false}}},
};

static IntegerDot dot_of(const Call *x) {
  if (x->callee->form == FORM_INTEGER_DOT)
    return x->callee->dot;
  IntegerDot dot = instructions[x->callee->op - SpvOpSDot].dot;
  dot.is_packed = x->a && LLVMTypeOf(x->a) == x->unit->i32;
  return dot;
}

static bool is_well_formed(const Call *x, IntegerDot dot) {
  if (!x->b || LLVMTypeOf(x->a) != LLVMTypeOf(x->b) || !is_integer(x->type) ||
      (dot.accumulates && (!x->c || LLVMTypeOf(x->c) != x->type)))
    return false;
  LLVMTypeRef factor = LLVMTypeOf(x->a);
  return dot.is_packed || (is_vector(factor) && is_integer(scalar_of(factor)));
}

// The packed form needs no 8-bit integers. Its signed factor goes first.
static LLVMValueRef build_instruction(const Call *x, IntegerDot dot) {
  enum { SIGNED, UNSIGNED, MIXED, KINDS };
  Unit *unit = x->unit;
  unsigned kind = dot.is_signed[0] ? SIGNED : UNSIGNED;
  if (dot.is_signed[0] != dot.is_signed[1])
    kind = MIXED;
  bool swaps = kind == MIXED && dot.is_signed[1];
  LLVMValueRef operands[4], *next = operands;
  *next++ = LLVMBuildBitCast(unit->builder, swaps ? x->b : x->a, unit->i32, "");
  *next++ = LLVMBuildBitCast(unit->builder, swaps ? x->a : x->b, unit->i32, "");
  if (dot.accumulates)
    *next++ = x->c;
  *next++ = const_integer(unit->i32, SpvPackedVectorFormatPackedVectorFormat4x8Bit);
  return build_named_call(unit, instructions[kind + KINDS * dot.accumulates].name, x->type,
                          operands, (unsigned)(next - operands));
}

// Shifts take the bytes apart where 8-bit integers would be one more thing to ask of the device.
static LLVMValueRef build_unpacked(Unit *unit, LLVMValueRef word, bool is_signed) {
  if (unit->target.api != API_VULKAN)
    return LLVMBuildBitCast(unit->builder, word, LLVMVectorType(unit->i8, 4), "");
  LLVMValueRef bytes = LLVMGetPoison(LLVMVectorType(unit->i32, 4));
  for (unsigned lane = 0; lane < 4; lane++) {
    LLVMValueRef at_top = build_op_by(unit, LLVMShl, word, 24 - 8 * lane);
    bytes = build_with_lane(unit, bytes, lane,
                            build_op_by(unit, is_signed ? LLVMAShr : LLVMLShr, at_top, 24));
  }
  return bytes;
}

static LLVMValueRef build_factor(const Call *x, IntegerDot dot, unsigned index) {
  LLVMValueRef factor = operand(x->instruction, index);
  if (dot.is_packed)
    factor = build_unpacked(x->unit, factor, dot.is_signed[index]);
  return build_resize(x->unit, factor, width_of(x->unit, x->type), dot.is_signed[index]);
}

// Only the final addition saturates: SPIR-V leaves an earlier overflow undefined.
static LLVMValueRef build_arithmetic(const Call *x, IntegerDot dot) {
  Unit *unit = x->unit;
  LLVMValueRef first = build_factor(x, dot, 0);
  LLVMValueRef products = build_op(unit, LLVMMul, first, build_factor(x, dot, 1));
  LLVMValueRef sum = build_intrinsic(unit, "llvm.vector.reduce.add", x->type, ARGUMENTS(products));
  if (!dot.accumulates)
    return sum;
  bool any_signed = dot.is_signed[0] || dot.is_signed[1];
  return build_binary(unit, any_signed ? "llvm.sadd.sat" : "llvm.uadd.sat", sum, x->c);
}

static LLVMValueRef expand_dot(const Call *x) {
  Unit *unit = x->unit;
  IntegerDot dot = dot_of(x);
  if (!is_well_formed(x, dot)) {
    unit_error(unit, x->instruction, "'%s' does not have these types", x->callee->name);
    return NULL;
  }
  bool has_bytes = dot.is_packed || LLVMTypeOf(x->a) == LLVMVectorType(unit->i8, 4);
  bool is_there = target_has(&unit->target, FEATURE_INTEGER_DOT) && has_bytes &&
                  x->type == unit->i32 &&
                  target_allows(&unit->target, "SPV_KHR_integer_dot_product");
  return is_there ? build_instruction(x, dot) : build_arithmetic(x, dot);
}

Expander *dot_expander(const Callee *callee) {
  bool is_spelled_out = callee->op >= SpvOpSDot && callee->op <= SpvOpSUDotAccSat;
  return callee->form == FORM_INTEGER_DOT || is_spelled_out ? expand_dot : NULL;
}
