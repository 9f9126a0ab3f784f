// Without SignedZeroInfNanPreserve a driver may assume that no number is a NaN, an infinity or -0.
// Its hardware still computes with them, but its compiler makes x * 0 and x - x zero, and x + 0 x.
// So wherever it could learn that a value is zero, or equals another, it gets
//
//   select(NumWorkgroups.x != 0, value, some other number)
//
// and comparisons look for NaNs in the bits. Sums and products of other values stay as they are.
#include "lowering/vulkan/passes.h"

#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "analysis/precision.h"
#include "lowering/build/values.h"
#include "lowering/build/variables.h"
#include "utils/llvm/enumerators.h"

#include <math.h>

// What a select gives when its condition fails. They differ, since hiding a value twice in one way
// would fold to hiding it once.
enum { DECOY_FOR_SOURCES = 3, DECOY_FOR_TWINS = 5 };

typedef struct Hider {
  Unit *unit;
  LLVMValueRef function;
  LLVMValueRef truth; // once something needs it
  Map constants;      // -> the same, hidden
} Hider;

static bool is_exposed(const Unit *unit, LLVMValueRef value) {
  int width = float_width_index(LLVMTypeOf(value));
  return width >= 0 && !target_has(&unit->target, FEATURE_SPECIAL_FLOATS16 + width);
}

static bool is_strict(LLVMValueRef instruction) {
  return !has_flags(fast_math_flags(instruction), IGNORES_SPECIAL_VALUES);
}

static LLVMValueRef truth_of(Hider *hider) {
  if (!hider->truth) {
    build_after_allocas(hider->unit, hider->function);
    hider->truth = build_icmp_to(hider->unit, LLVMIntNE,
                                 read_builtin_dimension(hider->unit, "NumWorkgroups", 0), 0);
  }
  return hider->truth;
}

// With no `place`, at the top of the function.
static LLVMValueRef build_hidden(Hider *hider, LLVMValueRef value, int decoy, LLVMValueRef place) {
  LLVMValueRef truth = truth_of(hider);
  build_before(hider->unit, place ? place : LLVMGetNextInstruction(truth));
  return LLVMBuildSelect(hider->unit->builder, truth, value, const_real(LLVMTypeOf(value), decoy),
                         "");
}

// -1 counts, since a product with it is a negation.
static bool has_special_lane(LLVMValueRef constant) {
  LLVMTypeRef type = LLVMTypeOf(constant);
  for (unsigned i = 0; i < lanes_of(type); i++) {
    LLVMValueRef lane = is_vector(type) ? LLVMGetAggregateElement(constant, i) : constant;
    LLVMBool is_rounded;
    double number = LLVMIsAConstantFP(lane) ? LLVMConstRealGetDouble(lane, &is_rounded) : 1;
    if (number == 0 || number == -1 || !isfinite(number))
      return true;
  }
  return false;
}

static void hide_constants(Hider *hider, LLVMValueRef user) {
  Unit *unit = hider->unit;
  if (LLVMIsACallInst(user) && callee_of_call(unit, user)->form == FORM_SPEC_CONSTANT)
    return;
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(user); i < count; i++) {
    LLVMValueRef constant = operand(user, i);
    if (!LLVMIsConstant(constant) || !is_exposed(unit, constant) || !has_special_lane(constant))
      continue;
    if (!map_get(&hider->constants, constant))
      map_put(&unit->scratch, &hider->constants, constant,
              build_hidden(hider, constant, DECOY_FOR_SOURCES, NULL));
    LLVMSetOperand(user, i, map_get(&hider->constants, constant));
  }
}

// Whether a driver might work out the result from something other than a floating-point constant.
static bool is_source(Unit *unit, LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMFNeg:
  case LLVMSIToFP:
  case LLVMUIToFP:
  case LLVMBitCast:
  case LLVMExtractValue:
    return true;
  case LLVMLoad: {
    AddressSpace space = space_of(operand(instruction, 0));
    return space == SPACE_FUNCTION || space == SPACE_PRIVATE;
  }
  case LLVMCall:
    return callee_of_call(unit, instruction)->form == FORM_SPEC_CONSTANT;
  default:
    return false;
  }
}

static void hide_result(Hider *hider, LLVMValueRef source) {
  LLVMValueRef hidden =
      build_hidden(hider, source, DECOY_FOR_SOURCES, LLVMGetNextInstruction(source));
  LLVMReplaceAllUsesWith(source, hidden);
  LLVMSetOperand(hidden, 1, source);
}

// By way of float, so that no width needs an integer type that the module might not have.
static LLVMValueRef build_is_nan(Unit *unit, LLVMValueRef value) {
  LLVMTypeRef floats = floats_like(unit, LLVMTypeOf(value));
  FloatFormat format = float_format(unit, floats);
  LLVMValueRef bits = build_bits(unit, LLVMBuildFPCast(unit->builder, value, floats, ""));
  return build_icmp_to(unit, LLVMIntUGT, build_op_by(unit, LLVMAnd, bits, ~format.sign),
                       format.infinity);
}

static LLVMValueRef build_either_is_nan(Unit *unit, LLVMValueRef a, LLVMValueRef b) {
  LLVMValueRef first = build_is_nan(unit, a);
  return a == b ? first : build_op(unit, LLVMOr, first, build_is_nan(unit, b));
}

// Compares as if both were numbers, and takes the answer for a NaN from their bits.
static void guard_comparison(Hider *hider, LLVMValueRef compare) {
  Unit *unit = hider->unit;
  LLVMRealPredicate predicate = LLVMGetFCmpPredicate(compare);
  build_before(unit, compare);
  LLVMValueRef is_nan = build_either_is_nan(unit, operand(compare, 0), operand(compare, 1));
  hide_constants(hider, compare);
  build_before(unit, compare);
  LLVMRealPredicate among_numbers = ordered_predicate(predicate);
  LLVMValueRef result =
      among_numbers == LLVMRealORD ? LLVMConstAllOnes(LLVMTypeOf(compare))
      : among_numbers != LLVMRealPredicateFalse
          ? build_fcmp(unit, among_numbers, operand(compare, 0), operand(compare, 1))
          : LLVMConstNull(LLVMTypeOf(compare));
  replace_instruction(
      compare, predicate != among_numbers
                   ? build_op(unit, LLVMOr, result, is_nan)
                   : build_op(unit, LLVMAnd, result, LLVMBuildNot(unit->builder, is_nan, "")));
}

static void guard_instruction(Hider *hider, LLVMValueRef instruction) {
  Unit *unit = hider->unit;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  if (opcode == LLVMFCmp) {
    if (is_exposed(unit, operand(instruction, 0)) &&
        !(LLVMGetFastMathFlags(instruction) & LLVMFastMathNoNaNs))
      guard_comparison(hider, instruction);
    return;
  }
  if (!is_strict(instruction))
    return;
  bool may_cancel = (opcode == LLVMFSub || opcode == LLVMFDiv) && is_exposed(unit, instruction) &&
                    !LLVMIsConstant(operand(instruction, 0)) &&
                    !LLVMIsConstant(operand(instruction, 1));
  if (may_cancel)
    LLVMSetOperand(instruction, 1,
                   build_hidden(hider, operand(instruction, 1), DECOY_FOR_TWINS, instruction));
  hide_constants(hider, instruction);
  if (is_exposed(unit, instruction) && is_source(unit, instruction))
    hide_result(hider, instruction);
}

static void guard_function(Unit *unit, LLVMValueRef function) {
  Hider hider = {.unit = unit, .function = function};
  Values instructions = {0};
  each_block(block, function)
    each_instruction(instruction, block)
      vec_push(&unit->scratch, &instructions, instruction);
  vec_each(instruction, &instructions)
    guard_instruction(&hider, *instruction);
}

static bool computes(Unit *unit, LLVMValueRef instruction) {
  return LLVMIsACallInst(instruction)
             ? callee_of_call(unit, instruction)->form != FORM_FUNCTION
             : LLVMIsABinaryOperator(instruction) || LLVMIsAFCmpInst(instruction);
}

static bool needs_special_values(Unit *unit, LLVMValueRef function) {
  each_block(block, function)
    each_instruction(instruction, block)
      if (computes(unit, instruction) && is_exposed(unit, operand(instruction, 0)) &&
          is_strict(instruction))
        return true;
  return false;
}

// A zero may come from any function, so one strict operation is reason to guard them all.
static PassStatus guard_special_values(Unit *unit) {
  if (target_keeps_special_values(&unit->target))
    return PASS_UNCHANGED;
  const Values *functions = &call_tree_of(unit)->functions;
  bool is_needed = false;
  vec_each(function, functions)
    is_needed = is_needed || needs_special_values(unit, *function);
  if (!is_needed)
    return PASS_UNCHANGED;
  vec_each(function, functions)
    guard_function(unit, *function);
  return PASS_CHANGED;
}

const Pass special_values_pass = {
    .name = "special-values", .keeps = ASPECT_BLOCKS, .on_module = guard_special_values};
