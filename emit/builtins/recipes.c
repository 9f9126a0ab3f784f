// Builtins that are one core instruction, with the operands that their row's recipe lists.
#include "emit/builtins/builtins.h"

static Id arguments_as_vector(Emitter *e, LLVMValueRef call, unsigned first) {
  Indices lanes = {0};
  for (unsigned i = first; i < LLVMGetNumArgOperands(call); i++)
    vec_push(&e->unit->scratch, &lanes, operand_id(e, call, i));
  if (lanes.count == 1)
    return lanes.items[0];
  return emit_value(e, SpvOpCompositeConstruct,
                    type_id(e, LLVMVectorType(argument_type(call, first), lanes.count)),
                    operands_in(&lanes));
}

// Steps `letter` over the argument's number, where one follows.
static uint32_t operand_for(Emitter *e, LLVMValueRef call, const Callee *callee,
                            const char **letter) {
  static const uint32_t literals[] = {
      ['R'] = SpvGroupOperationReduce,
      ['I'] = SpvGroupOperationInclusiveScan,
      ['X'] = SpvGroupOperationExclusiveScan,
      ['C'] = SpvGroupOperationClusteredReduce,

  };
  switch (**letter) {
  case 'S':
    return word_id(e, callee->scope);
  case 'D':
    return word_id(e, SpvScopeDevice);
  case 'U':
    return word_id(e, SpvScopeSubgroup);
  case 'G':
    return callee->group_operation;
  case 'c':
    return storage_class(e, LLVMTypeOf(call));
  case 'u':
    return integer_id(e, e->unit->size_type, 1);
  case 'b':
    return bool_argument(e, call, (unsigned)(*++*letter - '0'));
  case 'v':
    return arguments_as_vector(e, call, (unsigned)(*++*letter - '0'));
  default:
    return **letter > '9' ? literals[(unsigned char)**letter]
                          : argument_id(e, call, callee, (unsigned)(**letter - '0'));
  }
}

// SPIR-V counts channel types and orders from 0, and has its fence bits 8 places further up.
static Id in_opencl_terms(Emitter *e, SpvOp op, Id id) {
  enum { CLK_R = 0x10B0, CLK_SNORM_INT8 = 0x10D0 };
  if (op == SpvOpImageQueryFormat || op == SpvOpImageQueryOrder)
    return emit_value(
        e, SpvOpIAdd, type_id(e, e->unit->i32),
        OPERANDS(id, word_id(e, op == SpvOpImageQueryOrder ? CLK_R : CLK_SNORM_INT8)));
  if (op == SpvOpGenericPtrMemSemantics)
    return emit_value(e, SpvOpShiftRightLogical, type_id(e, e->unit->i32),
                      OPERANDS(id, word_id(e, SpvMemorySemanticsWorkgroupMemoryShift)));
  return id;
}

Id emit_recipe(Emitter *e, LLVMValueRef call, const Callee *callee) {
  const char *recipe = callee->builtin->recipe;
  Indices *operands = start_operands(e, NO_OPERANDS);
  for (const char *letter = recipe + (*recipe == '?'); *letter; letter++) {
    if (*letter != '*')
      vec_push(&e->unit->scratch, operands, operand_for(e, call, callee, &letter));
    else
      for (unsigned i = 0; i < callee->parameter_count; i++)
        vec_push(&e->unit->scratch, operands, argument_id(e, call, callee, i));
  }
  SpvOp op = (SpvOp)callee->op;
  // Before SPIR-V 1.5 a broadcast's source is a constant. A shuffle does the same from any source.
  if (op == SpvOpGroupNonUniformBroadcast && !LLVMIsConstant(LLVMGetOperand(call, 1)))
    op = SpvOpGroupNonUniformShuffle;
  return in_opencl_terms(e, op, emit_required(e, call, callee, op, operands_in(operands)));
}
