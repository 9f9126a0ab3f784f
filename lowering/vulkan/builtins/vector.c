// Vector loads and stores (OpenCL C 6.15.7), prefetch and shuffles (6.15.13). Halves are moved as
// integers: OpenCL C loads and stores them, subnormal ones too, on devices that have no such type.
#include "lowering/legalize/rounding.h"
#include "lowering/vulkan/builtins/families.h"

// Where the `offset`th group of `type`'s lanes lies.
static Place place_of_group(const Call *x, LLVMTypeRef type, LLVMValueRef offset,
                            LLVMValueRef pointer) {
  ExtendedOp op = x->callee->extended;
  bool is_aligned = op == OpenCLstd_Vloada_halfn || op == OpenCLstd_Vstorea_halfn ||
                    op == OpenCLstd_Vstorea_halfn_r;
  LLVMTypeRef element = scalar_of(type);
  unsigned stride = lanes_of(type) + (is_aligned && lanes_of(type) == 3);
  Place start = {pointer, size_of(x->unit, element) * (is_aligned ? stride : 1), false};
  return place_at_index(x->unit, start, stride == 1 ? element : LLVMArrayType2(element, stride),
                        offset);
}

static LLVMValueRef expand_load(const Call *x) {
  return build_load(x->unit, x->type, place_of_group(x, x->type, x->a, x->b));
}

static LLVMValueRef store_group(const Call *x, LLVMValueRef value) {
  return build_store(x->unit, value, place_of_group(x, LLVMTypeOf(value), x->b, x->c));
}

static LLVMValueRef expand_store(const Call *x) { return store_group(x, x->a); }

static LLVMValueRef expand_load_half(const Call *x) {
  Unit *unit = x->unit;
  FloatFormat half = float_format(unit, LLVMHalfTypeInContext(unit->llvm));
  FloatFormat wide = float_format(unit, x->type);
  LLVMTypeRef stored = integers_like(unit, half.width, x->type);
  LLVMValueRef bits = build_load(unit, stored, place_of_group(x, stored, x->a, x->b));
  bits = build_resize(unit, bits, wide.width, true);
  LLVMValueRef magnitude = build_op_by(unit, LLVMAnd, bits, ~half.sign);

  LLVMValueRef moved =
      build_op_by(unit, LLVMShl, magnitude, wide.fraction_bits - half.fraction_bits);
  LLVMValueRef result =
      build_op_by(unit, LLVMAdd, moved, (wide.bias - half.bias) << wide.fraction_bits);
  LLVMValueRef special = build_op_by(unit, LLVMOr, moved, wide.infinity);
  result = build_select(unit, build_icmp_to(unit, LLVMIntUGE, magnitude, half.infinity), special,
                        result);
  LLVMValueRef count = LLVMBuildUIToFP(unit->builder, magnitude, x->type, "");
  LLVMValueRef subnormal =
      build_bits(unit, LLVMBuildFMul(unit->builder, count, const_real(x->type, 0x1p-24), ""));
  result = build_select(unit, build_icmp_to(unit, LLVMIntULE, magnitude, half.fraction), subnormal,
                        result);
  result = build_op(unit, LLVMOr, result, build_op_by(unit, LLVMAnd, bits, wide.sign));
  return build_from_bits(unit, result, x->type);
}

// __spirv_ocl_vstore_half_r and its kin take the mode as an argument.
static LLVMValueRef expand_store_half(const Call *x) {
  uint64_t mode = x->callee->rounding == NO_ROUNDING ? SpvFPRoundingModeRTE : x->callee->rounding;
  if (x->callee->parameter_count > 3) {
    LLVMValueRef given = LLVMIsAConstantInt(operand(x->instruction, 3));
    mode = given ? LLVMConstIntGetZExtValue(given) : SpvFPRoundingModeMax;
  }
  if (mode > SpvFPRoundingModeRTN)
    return NULL;
  LLVMTypeRef half = LLVMHalfTypeInContext(x->unit->llvm);
  return store_group(x, build_narrowed(x->unit, x->a, half, (Rounding)mode));
}

static LLVMValueRef expand_prefetch(const Call *x) { return x->instruction; }

static LLVMValueRef expand_shuffle(const Call *x) {
  Unit *unit = x->unit;
  LLVMValueRef second = x->c ? x->b : NULL;
  unsigned choices = lanes_of(LLVMTypeOf(x->a)) * (second ? 2 : 1), lanes = lanes_of(x->type);
  LLVMValueRef mask = build_resize(unit, x->c ? x->c : x->b, 32, false);
  mask = build_op_by(unit, LLVMAnd, mask, choices - 1);
  if (LLVMIsAConstantDataVector(mask) || LLVMIsNull(mask))
    return LLVMBuildShuffleVector(unit->builder, x->a, second ? second : x->a, mask, "");

  LLVMValueRef source = x->a;
  if (second) {
    LLVMValueRef in_order = const_lane_numbers(unit, LLVMVectorType(unit->i32, choices));
    source = LLVMBuildShuffleVector(unit->builder, x->a, second, in_order, "");
  }
  LLVMValueRef result = LLVMGetPoison(x->type);
  for (unsigned lane = 0; lane < lanes; lane++) {
    LLVMValueRef choice = build_lane(unit, mask, lane);
    result = build_with_lane(unit, result, lane,
                             LLVMBuildExtractElement(unit->builder, source, choice, ""));
  }
  return result;
}

Expander *vector_expander(const Callee *callee) {
  if (callee->form != FORM_EXTENDED && callee->form != FORM_VECTOR_MEMORY)
    return NULL;
  switch (callee->extended) {
  case OpenCLstd_Vloadn:
    return expand_load;
  case OpenCLstd_Vstoren:
    return expand_store;
  case OpenCLstd_Vload_half:
  case OpenCLstd_Vload_halfn:
  case OpenCLstd_Vloada_halfn:
    return expand_load_half;
  case OpenCLstd_Prefetch:
    return expand_prefetch;
  case OpenCLstd_Shuffle:
  case OpenCLstd_Shuffle2:
    return expand_shuffle;
  default:
    return callee->form == FORM_VECTOR_MEMORY ? expand_store_half : NULL;
  }
}
