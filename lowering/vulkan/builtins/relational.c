// Relational functions (OpenCL C 6.15.6), and the instructions behind them, several of which only
// kernels may use.
#include "lowering/vulkan/builtins/families.h"

static const struct {
  unsigned operands; // 0 where there is no row
  unsigned test;     // an LLVMRealPredicate for two operands, classes for one, or 0 for the sign
} tests[SpvOpFUnordGreaterThanEqual + 1] = {
    [SpvOpIsNan] = {1, IS_NAN},
    [SpvOpIsInf] = {1, IS_INFINITE},
    [SpvOpIsFinite] = {1, IS_FINITE},
    [SpvOpIsNormal] = {1, IS_NORMAL},
    [SpvOpSignBitSet] = {1, 0},
    [SpvOpLessOrGreater] = {2, LLVMRealONE},
    [SpvOpOrdered] = {2, LLVMRealORD},
    [SpvOpUnordered] = {2, LLVMRealUNO},
    [SpvOpFOrdEqual] = {2, LLVMRealOEQ},
    [SpvOpFUnordEqual] = {2, LLVMRealUEQ},
    [SpvOpFOrdNotEqual] = {2, LLVMRealONE},
    [SpvOpFUnordNotEqual] = {2, LLVMRealUNE},
    [SpvOpFOrdLessThan] = {2, LLVMRealOLT},
    [SpvOpFUnordLessThan] = {2, LLVMRealULT},
    [SpvOpFOrdGreaterThan] = {2, LLVMRealOGT},
    [SpvOpFUnordGreaterThan] = {2, LLVMRealUGT},
    [SpvOpFOrdLessThanEqual] = {2, LLVMRealOLE},
    [SpvOpFUnordLessThanEqual] = {2, LLVMRealULE},
    [SpvOpFOrdGreaterThanEqual] = {2, LLVMRealOGE},
    [SpvOpFUnordGreaterThanEqual] = {2, LLVMRealUGE},
};

static LLVMValueRef build_sign_bit(Unit *unit, LLVMValueRef value) {
  return build_icmp_to(unit, LLVMIntSLT, build_bits(unit, value), 0);
}

static LLVMValueRef as_result(const Call *x, LLVMValueRef truth) {
  return build_resize(x->unit, truth, width_of(x->unit, x->type), true_value(x->type) < 0);
}

static LLVMValueRef expand_test(const Call *x) {
  unsigned test = tests[x->callee->op].test;
  if (x->b)
    return as_result(x, build_fcmp(x->unit, (LLVMRealPredicate)test, x->a, x->b));
  return as_result(x, test ? build_class_test(x->unit, x->a, test) : build_sign_bit(x->unit, x->a));
}

// OpenCL C tests each lane's top bit. The instructions take bools, which may come as integers.
static LLVMValueRef expand_any_or_all(const Call *x) {
  Unit *unit = x->unit;
  LLVMValueRef truth = x->callee->form == FORM_SIGN_TEST ? build_sign_bit(unit, x->a)
                                                         : build_icmp_to(unit, LLVMIntNE, x->a, 0);
  const char *name = x->callee->op == SpvOpAny ? "llvm.vector.reduce.or" : "llvm.vector.reduce.and";
  if (is_vector(LLVMTypeOf(truth)))
    truth = build_intrinsic(unit, name, unit->i1, ARGUMENTS(truth));
  return as_result(x, truth);
}

static LLVMValueRef expand_select(const Call *x) {
  LLVMValueRef truth = build_icmp_to(x->unit, is_vector(x->type) ? LLVMIntSLT : LLVMIntNE, x->c, 0);
  return build_select(x->unit, truth, x->b, x->a);
}

static LLVMValueRef expand_bitselect(const Call *x) {
  Unit *unit = x->unit;
  LLVMValueRef a = build_bits(unit, x->a);
  LLVMValueRef change = build_op(unit, LLVMXor, a, build_bits(unit, x->b));
  change = build_op(unit, LLVMAnd, change, build_bits(unit, x->c));
  return build_from_bits(unit, build_op(unit, LLVMXor, a, change), x->type);
}

Expander *relational_expander(const Callee *callee) {
  if (is_instruction(callee, SpvOpAny, SpvOpAll, 1))
    return expand_any_or_all;
  if (callee->op < COUNT_OF(tests) && callee->parameter_count &&
      tests[callee->op].operands == callee->parameter_count)
    return expand_test;
  if (extended_op(callee) == OpenCLstd_Select)
    return expand_select;
  return extended_op(callee) == OpenCLstd_Bitselect ? expand_bitselect : NULL;
}
