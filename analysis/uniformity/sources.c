// Where differences between work-items come from in the first place.
#include "analysis/builtin_operands.h"
#include "analysis/intrinsics.h"
#include "analysis/uniformity/dependences.h"

static Variance variance_of_builtin(uint32_t builtin) {
  switch (builtin) {
  case SpvBuiltInNumWorkgroups:
  case SpvBuiltInWorkgroupSize:
  case SpvBuiltInWorkgroupId:
  case SpvBuiltInWorkDim:
  case SpvBuiltInGlobalSize:
  case SpvBuiltInEnqueuedWorkgroupSize:
  case SpvBuiltInGlobalOffset:
  case SpvBuiltInSubgroupMaxSize:
  case SpvBuiltInNumSubgroups:
  case SpvBuiltInNumEnqueuedSubgroups:
    return SAME_IN_WORK_GROUP;
  case SpvBuiltInSubgroupId:
  case SpvBuiltInSubgroupSize: // the last one may be smaller
    return SAME_IN_SUB_GROUP;
  default:
    return VARIES;
  }
}

Variance source_in_constant(LLVMValueRef constant) {
  while (LLVMIsAConstantExpr(constant))
    constant = LLVMGetOperand(constant, 0);
  if (!LLVMIsAGlobalVariable(constant) ||
      (LLVMIsGlobalConstant(constant) && !LLVMIsDeclaration(constant)))
    return SAME_IN_WORK_GROUP;
  const GrammarEntry *builtin = builtin_variable_of(constant);
  if (builtin)
    return variance_of_builtin(builtin->value);
  AddressSpace space = space_of(constant);
  return space == SPACE_FUNCTION || space == SPACE_PRIVATE || space == SPACE_INPUT
             ? VARIES
             : SAME_IN_WORK_GROUP;
}

static bool gives_one_answer(const Callee *callee) {
  switch (callee->op) {
  case SpvOpGroupAll:
  case SpvOpGroupAny:
  case SpvOpGroupBroadcast:
  case SpvOpGroupNonUniformAll:
  case SpvOpGroupNonUniformAny:
  case SpvOpGroupNonUniformAllEqual:
  case SpvOpGroupNonUniformBroadcast:
  case SpvOpGroupNonUniformBroadcastFirst:
  case SpvOpGroupNonUniformBallot:
    return true;
  case SpvOpGroupNonUniformBallotBitCount: // each work-item counts in its own argument
    return false;
  default:
    return callee->recipe & ADDS_GROUP_OPERATION &&
           callee->group_operation == SpvGroupOperationReduce;
  }
}

static Source source_in_instruction(LLVMValueRef call, const Callee *callee) {
  if (gives_one_answer(callee))
    return (Source){execution_scope(call, callee) == SpvScopeWorkgroup ? SAME_IN_WORK_GROUP
                                                                       : SAME_IN_SUB_GROUP,
                    true};
  static const char *const personal[] = {"Group", "Subgroup", "Atomic", "Pipe",
                                         "Event", "Enqueue",  "Clock"};
  const char *name = grammar_by_value(&grammar_instructions, callee->op)->name;
  for (size_t i = 0; i < COUNT_OF(personal); i++)
    if (strstr(name, personal[i]))
      return (Source){.variance = VARIES};
  return (Source){0};
}

Source source_in_call(Unit *unit, LLVMValueRef call) {
  const Callee *callee = callee_of_call(unit, call);
  switch (callee->form) {
  case FORM_WORK_ITEM:
    return (Source){.variance = variance_of_builtin(callee->variable)};
  case FORM_RECIPE:
  case FORM_INSTRUCTION:
    return source_in_instruction(call, callee);
  case FORM_INTRINSIC:
    return (Source){.variance = intrinsic_of(call) == INTRINSIC_NONE ? VARIES : SAME_IN_WORK_GROUP};
  case FORM_FUNCTION:
  case FORM_UNKNOWN_INSTRUCTION:
  case FORM_MISFIT:
  case FORM_ATOMIC:
  case FORM_OLD_ATOMIC:
  case FORM_BLOCK:
  case FORM_HANDLE_ARGUMENT:
  case FORM_DESCRIPTOR:
    return (Source){.variance = VARIES};
  default:
    return (Source){0};
  }
}
