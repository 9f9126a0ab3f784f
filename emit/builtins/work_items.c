// Work-item functions, barriers and fences.
#include "emit/builtins/builtins.h"

// OpenCL SPIR-V Environment, "Built-in Variables". NULL where that leaves the width open.
static LLVMTypeRef required_scalar(const Unit *unit, SpvBuiltIn builtin) {
  if (!unit->target.physical || builtin < SpvBuiltInNumWorkgroups ||
      builtin > SpvBuiltInSubgroupLocalInvocationId)
    return NULL;
  return builtin == SpvBuiltInWorkDim || builtin > SpvBuiltInGlobalLinearId ? unit->i32
                                                                            : unit->size_type;
}

static Id load_builtin(Emitter *e, SpvBuiltIn builtin, LLVMTypeRef type) {
  LLVMTypeRef scalar = required_scalar(e->unit, builtin);
  LLVMTypeRef held = scalar ? shaped_like(scalar, type) : type;
  Id id = emit_value(e, SpvOpLoad, type_id(e, held), OPERANDS(builtin_variable(e, builtin, held)));
  return emit_resize(e, id, held, type, false);
}

// Past the last dimension a size is 1 and an id is 0 (OpenCL C, "Work-Item Functions").
static Id value_past_the_end(Emitter *e, SpvBuiltIn builtin, LLVMTypeRef type) {
  bool is_size = builtin == SpvBuiltInGlobalSize || builtin == SpvBuiltInWorkgroupSize ||
                 builtin == SpvBuiltInEnqueuedWorkgroupSize || builtin == SpvBuiltInNumWorkgroups;
  return integer_id(e, type, is_size);
}

Id emit_work_item(Emitter *e, LLVMValueRef call, const Callee *callee) {
  SpvBuiltIn builtin = callee->variable;
  LLVMTypeRef type = LLVMTypeOf(call);
  if (!is_integer(scalar_of(type)) || scalar_of(type) == e->unit->i1 ||
      (callee->parameter_count && (is_vector(type) || !is_integer(argument_type(call, 0)))))
    return refuse(e, "%s cannot have this signature", callee->name);
  if (!callee->parameter_count)
    return load_builtin(e, builtin, type);

  unsigned lanes =
      builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask ? 4 : DIMENSIONS;
  LLVMValueRef dimension = LLVMGetOperand(call, 0);
  if (LLVMIsAConstantInt(dimension) && LLVMConstIntGetZExtValue(dimension) >= lanes)
    return value_past_the_end(e, builtin, type);
  Id all = load_builtin(e, builtin, LLVMVectorType(type, lanes));
  if (LLVMIsAConstantInt(dimension))
    return emit_value(e, SpvOpCompositeExtract, type_id(e, type),
                      OPERANDS(all, literal_argument(e, call, 0)));

  LLVMTypeRef index_type = LLVMTypeOf(dimension);
  Id index = value_id(e, dimension);
  Id exists = emit_value(e, SpvOpULessThan, type_id(e, e->unit->i1),
                         OPERANDS(index, integer_id(e, index_type, lanes)));
  index = emit_value(e, SpvOpSelect, type_id(e, index_type),
                     OPERANDS(exists, index, integer_id(e, index_type, 0)));
  Id value = emit_value(e, SpvOpVectorExtractDynamic, type_id(e, type), OPERANDS(all, index));
  return emit_value(e, SpvOpSelect, type_id(e, type),
                    OPERANDS(exists, value, value_past_the_end(e, builtin, type)));
}

// OpenCL SPIR-V Environment, "Validation Rules": in OpenCL 1.2, which has barrier and mem_fence and
// its kin, a barrier instruction must be SequentiallyConsistent.
Id emit_barrier(Emitter *e, LLVMValueRef call, const Callee *callee) {
  Barrier barrier = barrier_of(call, callee);
  uint32_t order =
      barrier.states_order ? barrier.order : SpvMemorySemanticsSequentiallyConsistentMask;
  if (is_barrier(callee))
    emit_statement(e, SpvOpControlBarrier,
                   OPERANDS(word_id(e, barrier.execution), word_id(e, barrier.memory),
                            word_id(e, barrier.storage | order)));
  else if (barrier.storage && order) // otherwise it orders nothing
    emit_statement(e, SpvOpMemoryBarrier,
                   OPERANDS(word_id(e, barrier.memory), word_id(e, barrier.storage | order)));
  return 0;
}
