// Builtins that are one core instruction, with the operands that their row's recipe lists.
#include "emit/builtins/builtins.h"

static Id argument_as_bool(Emitter *e, LLVMValueRef call, unsigned index) {
  LLVMTypeRef type = argument_type(call, index);
  Id id = operand_id(e, call, index);
  return type == e->unit->i1 ? id
                             : emit_value(e, SpvOpINotEqual, type_id(e, e->unit->i1),
                                          OPERANDS(id, integer_id(e, type, 0)));
}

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
      ['R'] = SpvGroupOperationReduce,        ['I'] = SpvGroupOperationInclusiveScan,
      ['X'] = SpvGroupOperationExclusiveScan, ['C'] = SpvGroupOperationClusteredReduce,
      ['w'] = SpvStorageClassCrossWorkgroup,  ['l'] = SpvStorageClassWorkgroup,
      ['p'] = SpvStorageClassFunction,
  };
  switch (**letter) {
  case 'S':
    return word_id(e, callee->scope);
  case 'G':
    return callee->group_operation;
  case 'u':
    return integer_id(e, e->unit->size_type, 1);
  case 'b':
    return argument_as_bool(e, call, (unsigned)(*++*letter - '0'));
  case 'v':
    return arguments_as_vector(e, call, (unsigned)(*++*letter - '0'));
  default:
    return **letter > '9' ? literals[(unsigned char)**letter]
                          : argument_id(e, call, callee, (unsigned)(**letter - '0'));
  }
}

Id emit_recipe(Emitter *e, LLVMValueRef call, const Callee *callee) {
  const char *recipe = callee->builtin->recipe;
  bool gives_bool = *recipe == '?';
  Indices *operands = start_operands(e, NO_OPERANDS);
  for (const char *letter = recipe + gives_bool; *letter; letter++) {
    if (*letter != '*')
      vec_push(&e->unit->scratch, operands, operand_for(e, call, callee, &letter));
    else
      for (unsigned i = 0; i < callee->parameter_count; i++)
        vec_push(&e->unit->scratch, operands, argument_id(e, call, callee, i));
  }
  if (strchr(recipe, 'C'))
    require_capability(&e->module, SpvCapabilityGroupNonUniformClustered);
  const Pointee *type =
      gives_bool ? pointee_for(e->types, e->unit->i1, NULL) : builtin_result_type(e, call, callee);
  Id id = emit_required(e, (SpvOp)callee->op, type, operands_in(operands));
  return gives_bool ? emit_bool_as(e, id, LLVMTypeOf(call), 1) : id;
}
