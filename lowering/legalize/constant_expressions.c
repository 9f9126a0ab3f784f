// Turns the constant expressions that instructions use into instructions, and builds aggregate and
// vector operands that hold addresses member by member.
//
// Each is computed once, at the top of the function: no constant expression can trap, and the top
// dominates every use, those of phis included.
#include "lowering/legalize/expand.h"

#include "lowering/legalize/constant_expressions.h"
#include "utils/llvm/extras.h"

typedef struct Computed {
  Unit *unit;
  Map values; // constant -> the instruction that computes it, or itself if it is plain
} Computed;

static bool is_composite(LLVMValueRef constant) {
  return LLVMIsAConstantArray(constant) || LLVMIsAConstantStruct(constant) ||
         LLVMIsAConstantVector(constant);
}

static bool has_parts(LLVMValueRef value) {
  return LLVMIsAConstantExpr(value) || is_composite(value);
}

static LLVMValueRef value_for(const Computed *computed, LLVMValueRef constant) {
  return has_parts(constant) ? map_get(&computed->values, constant) : constant;
}

static LLVMValueRef compute_expression(const Computed *computed, LLVMValueRef expression) {
  LLVMValueRef instruction = llvm_expression_as_instruction(expression);
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(instruction); i++)
    LLVMSetOperand(instruction, i, value_for(computed, operand(instruction, i)));
  LLVMInsertIntoBuilder(computed->unit->builder, instruction);
  return instruction;
}

// Inserts into a stand-in for `whole`, because the builder would fold two constants into a third.
static LLVMValueRef build_insertion(Unit *unit, LLVMValueRef whole, unsigned index,
                                    LLVMValueRef member) {
  LLVMValueRef stand_in = LLVMBuildFreeze(unit->builder, whole, "");
  LLVMValueRef result = is_vector(LLVMTypeOf(whole))
                            ? build_with_lane(unit, stand_in, index, member)
                            : LLVMBuildInsertValue(unit->builder, stand_in, member, index, "");
  replace_instruction(stand_in, whole);
  return result;
}

static LLVMValueRef compute_composite(const Computed *computed, LLVMValueRef composite) {
  Unit *unit = computed->unit;
  Values plain = new_values(unit, (unsigned)LLVMGetNumOperands(composite));
  for (unsigned i = 0; i < plain.count; i++) {
    LLVMValueRef member = value_for(computed, operand(composite, i));
    bool is_plain = LLVMIsConstant(member) && !LLVMIsAGlobalValue(member);
    plain.items[i] = is_plain ? member : LLVMGetPoison(LLVMTypeOf(member));
  }
  LLVMValueRef whole = const_composite(LLVMTypeOf(composite), plain);
  for (unsigned i = 0; i < plain.count; i++)
    if (plain.items[i] != operand(composite, i))
      whole = build_insertion(unit, whole, i, value_for(computed, operand(composite, i)));
  return whole;
}

static LLVMValueRef compute(Computed *computed, LLVMValueRef constant) {
  Arena *scratch = &computed->unit->scratch;
  Values stack = {0};
  vec_push(scratch, &stack, constant);
  while (stack.count) {
    LLVMValueRef top = vec_last(&stack);
    uint32_t height = stack.count;
    for (unsigned i = 0; !value_for(computed, top) && i < (unsigned)LLVMGetNumOperands(top); i++)
      if (!value_for(computed, operand(top, i)))
        vec_push(scratch, &stack, operand(top, i));
    if (stack.count == height && !value_for(computed, vec_pop(&stack)))
      map_put(scratch, &computed->values, top,
              is_composite(top) ? compute_composite(computed, top)
                                : compute_expression(computed, top));
  }
  return value_for(computed, constant);
}

PassStatus expand_constant_expressions(Unit *unit, LLVMValueRef function) {
  const Needs *needs = needs_of(unit, function);
  if (!(needs->all & NEED_CONSTANT_EXPRESSIONS))
    return PASS_UNCHANGED;
  build_after_allocas(unit, function);
  Computed computed = {.unit = unit};
  vec_each(needy, &needs->instructions) {
    LLVMValueRef user = needy->instruction;
    if (!(needy->needs & NEED_CONSTANT_EXPRESSIONS))
      continue;
    for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(user); i++)
      if (has_parts(operand(user, i)))
        LLVMSetOperand(user, i, compute(&computed, operand(user, i)));
  }
  return PASS_CHANGED;
}

const Pass constant_expressions_pass = {.name = "constant-expressions",
                                        .keeps = ASPECT_BLOCKS,
                                        .on_function = expand_constant_expressions};
