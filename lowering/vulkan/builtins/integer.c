// Integer functions (OpenCL C 6.15.3), with those of cl_khr_extended_bit_ops.
#include "lowering/vulkan/builtins/families.h"

typedef struct Row {
  Expander *expand;
  bool is_signed;
  const char *intrinsic;
} Row;

static const Row *row_of(const Call *x);

static bool is_signed(const Call *x) { return row_of(x)->is_signed; }

static unsigned width(const Call *x) { return width_of(x->unit, x->type); }

static LLVMValueRef build_min(const Call *x, LLVMValueRef a, LLVMValueRef b) {
  return build_binary(x->unit, is_signed(x) ? "llvm.smin" : "llvm.umin", a, b);
}

static LLVMValueRef build_max(const Call *x, LLVMValueRef a, LLVMValueRef b) {
  return build_binary(x->unit, is_signed(x) ? "llvm.smax" : "llvm.umax", a, b);
}

static LLVMValueRef build_doubled(const Call *x, LLVMValueRef value) {
  return build_resize(x->unit, value, 2 * width(x), is_signed(x));
}

static LLVMValueRef expand_same(const Call *x) { return x->a; }

static LLVMValueRef expand_binary(const Call *x) {
  return build_binary(x->unit, row_of(x)->intrinsic, x->a, x->b);
}

// These intrinsics have a flag that makes one input poison.
static LLVMValueRef expand_total(const Call *x) {
  return build_binary(x->unit, row_of(x)->intrinsic, x->a, LLVMConstNull(x->unit->i1));
}

static LLVMValueRef expand_popcount(const Call *x) {
  return build_unary(x->unit, "llvm.ctpop", x->a);
}

static LLVMValueRef expand_rotate(const Call *x) {
  return build_intrinsic(x->unit, "llvm.fshl", x->type, ARGUMENTS(x->a, x->a, x->b));
}

static LLVMValueRef expand_clamp(const Call *x) {
  return build_min(x, build_max(x, x->a, x->b), x->c);
}

static LLVMValueRef expand_abs_diff(const Call *x) {
  LLVMValueRef larger = build_max(x, x->a, x->b);
  return build_op(x->unit, LLVMSub, larger, build_min(x, x->a, x->b));
}

static LLVMValueRef build_half_of_unshared_bits(const Call *x) {
  LLVMValueRef unshared = build_op(x->unit, LLVMXor, x->a, x->b);
  return build_op_by(x->unit, is_signed(x) ? LLVMAShr : LLVMLShr, unshared, 1);
}

static LLVMValueRef expand_hadd(const Call *x) {
  LLVMValueRef half = build_half_of_unshared_bits(x);
  return build_op(x->unit, LLVMAdd, build_op(x->unit, LLVMAnd, x->a, x->b), half);
}

static LLVMValueRef expand_rhadd(const Call *x) {
  LLVMValueRef half = build_half_of_unshared_bits(x);
  return build_op(x->unit, LLVMSub, build_op(x->unit, LLVMOr, x->a, x->b), half);
}

static LLVMValueRef build_plus_third(const Call *x, LLVMValueRef value) {
  return x->c ? build_op(x->unit, LLVMAdd, value, x->c) : value;
}

static LLVMValueRef expand_product(const Call *x) {
  return build_plus_third(x, build_op(x->unit, LLVMMul, x->a, x->b));
}

static LLVMValueRef build_full_product(const Call *x) {
  LLVMValueRef a = build_doubled(x, x->a);
  return build_op(x->unit, LLVMMul, a, build_doubled(x, x->b));
}

// At 32 bits a full product would ask the device for 64-bit integers.
static LLVMValueRef expand_high_product(const Call *x) {
  Unit *unit = x->unit;
  if (width(x) != 32)
    return build_plus_third(x, build_bit_field(unit, build_full_product(x), width(x), width(x)));
  LLVMTypeRef halves =
      LLVMStructTypeInContext(unit->llvm, (LLVMTypeRef[]){unit->i32, unit->i32}, 2, false);
  const char *name = is_signed(x) ? "__spirv_SMulExtended" : "__spirv_UMulExtended";
  LLVMValueRef high = LLVMGetPoison(x->type);
  for (unsigned lane = 0; lane < lanes_of(x->type); lane++) {
    LLVMValueRef a = build_lane(unit, x->a, lane), b = build_lane(unit, x->b, lane);
    LLVMValueRef product = build_named_call(unit, name, halves, ARGUMENTS(a, b));
    high = build_with_lane(unit, high, lane, LLVMBuildExtractValue(unit->builder, product, 1, ""));
  }
  return build_plus_third(x, high);
}

static LLVMValueRef expand_mad_sat(const Call *x) {
  Unit *unit = x->unit;
  LLVMValueRef product = build_full_product(x);
  LLVMValueRef sum = build_op(unit, LLVMAdd, product, build_doubled(x, x->c));
  sum = build_min(x, sum, build_doubled(x, const_largest(unit, x->type, is_signed(x))));
  if (is_signed(x))
    sum = build_max(x, sum, build_doubled(x, const_smallest(unit, x->type, true)));
  return build_resize(unit, sum, width(x), false);
}

static LLVMValueRef expand_upsample(const Call *x) {
  Unit *unit = x->unit;
  LLVMValueRef high =
      build_op_by(unit, LLVMShl, build_resize(unit, x->a, width(x), false), width(x) / 2);
  return build_op(unit, LLVMOr, high, build_resize(unit, x->b, width(x), false));
}

#define BOTH_SIGNS(op, expand)                                                                     \
  [OpenCLstd_S##op] = {expand, true, NULL}, [OpenCLstd_U##op] = {expand, false, NULL}
#define BINARY(op, name)                                                                           \
  [OpenCLstd_S##op] = {expand_binary, true, "llvm.s" name},                                        \
  [OpenCLstd_U##op] = {expand_binary, false, "llvm.u" name}

static const Row rows[EXTENDED_COUNT] = {
    [OpenCLstd_SAbs] = {expand_total, true, "llvm.abs"},
    [OpenCLstd_UAbs] = {expand_same, false, NULL},
    [OpenCLstd_Clz] = {expand_total, false, "llvm.ctlz"},
    [OpenCLstd_Ctz] = {expand_total, false, "llvm.cttz"},
    [OpenCLstd_Popcount] = {expand_popcount, false, NULL},
    [OpenCLstd_Rotate] = {expand_rotate, false, NULL},
    BINARY(Add_sat, "add.sat"),
    BINARY(Sub_sat, "sub.sat"),
    BINARY(Min, "min"),
    BINARY(Max, "max"),
    BOTH_SIGNS(Abs_diff, expand_abs_diff),
    BOTH_SIGNS(Clamp, expand_clamp),
    BOTH_SIGNS(Hadd, expand_hadd),
    BOTH_SIGNS(Rhadd, expand_rhadd),
    BOTH_SIGNS(Mul24, expand_product),
    BOTH_SIGNS(Mad24, expand_product),
    BOTH_SIGNS(Mul_hi, expand_high_product),
    BOTH_SIGNS(Mad_hi, expand_high_product),
    BOTH_SIGNS(Mad_sat, expand_mad_sat),
    BOTH_SIGNS(_Upsample, expand_upsample),
};

static const Row *row_of(const Call *x) { return &rows[x->callee->extended]; }

// Bit fields. Vulkan has the instructions at 32 bits only (VUID-StandaloneSpirv-Base-04781).

static LLVMValueRef amount_argument(const Call *x, unsigned index) {
  LLVMValueRef amount = build_resize(x->unit, operand(x->instruction, index), width(x), false);
  return build_splat(x->unit, amount, x->type);
}

// A field that is not empty leaves fewer than `width` bits on either side, so shifts are defined.
static LLVMValueRef expand_bit_field(const Call *x) {
  Unit *unit = x->unit;
  if (x->callee->op == SpvOpBitReverse)
    return build_unary(unit, "llvm.bitreverse", x->a);
  bool inserts = x->callee->op == SpvOpBitFieldInsert;
  LLVMValueRef offset = amount_argument(x, 1 + inserts), count = amount_argument(x, 2 + inserts);
  LLVMValueRef is_empty = build_icmp_to(unit, LLVMIntEQ, count, 0);
  LLVMValueRef rest = build_op(unit, LLVMSub, const_integer(x->type, width(x)), count);
  if (inserts) {
    LLVMValueRef mask = build_op(unit, LLVMLShr, LLVMConstAllOnes(x->type), rest);
    mask = build_op(unit, LLVMShl, mask, offset);
    LLVMValueRef change = build_op(unit, LLVMXor, x->a, build_op(unit, LLVMShl, x->b, offset));
    change = build_op(unit, LLVMAnd, change, mask);
    return build_select(unit, is_empty, x->a, build_op(unit, LLVMXor, x->a, change));
  }
  LLVMValueRef at_top = build_op(unit, LLVMShl, x->a, build_op(unit, LLVMSub, rest, offset));
  LLVMOpcode shift = x->callee->op == SpvOpBitFieldSExtract ? LLVMAShr : LLVMLShr;
  return build_select(unit, is_empty, LLVMConstNull(x->type), build_op(unit, shift, at_top, rest));
}

static LLVMValueRef expand_bit_count(const Call *x) {
  return build_resize(x->unit, expand_popcount(x), width(x), false);
}

Expander *integer_expander(const Callee *callee) {
  if (is_instruction(callee, SpvOpBitReverse, SpvOpBitReverse, 1) ||
      is_instruction(callee, SpvOpBitFieldSExtract, SpvOpBitFieldUExtract, 3) ||
      is_instruction(callee, SpvOpBitFieldInsert, SpvOpBitFieldInsert, 4))
    return expand_bit_field;
  if (is_instruction(callee, SpvOpBitCount, SpvOpBitCount, 1))
    return expand_bit_count;
  return rows[extended_op(callee)].expand;
}
