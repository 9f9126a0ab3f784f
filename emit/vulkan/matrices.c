// The types, loads and stores of cooperative matrices. The grammar spells their other instructions.
#include "analysis/matrices.h"
#include "emit/vulkan/memory_model.h"
#include "emit/vulkan/vulkan.h"

// SPV_KHR_cooperative_matrix, OpTypeCooperativeMatrixKHR. A work-group's matrix takes a vendor's
// extension.
static bool is_shader_matrix(LLVMTypeRef type) {
  LLVMTypeRef component = matrix_component(type);
  return (is_float(component) || (is_integer(component) && !is_integer_of(component, 1))) &&
         matrix_parameter(type, MATRIX_SCOPE) == SpvScopeSubgroup &&
         matrix_parameter(type, MATRIX_ROWS) && matrix_parameter(type, MATRIX_COLUMNS) &&
         matrix_parameter(type, MATRIX_USE) <= MATRIX_USE_ACCUMULATOR;
}

Id matrix_type_id(Emitter *e, LLVMTypeRef type) {
  if (!is_shader_matrix(type) || !has_vulkan_model(e))
    return refuse(e, "Vulkan cannot have a %s here", type_text(&e->unit->scratch, type));
  require_device_feature(&e->module, FEATURE_MATRICES);
  require_entry(&e->module, grammar_by_value(&grammar_instructions, OP_MATRIX_TYPE));
  require_capability(&e->module, SpvCapabilityGroupNonUniform); // the launch needs full sub-groups
  Id operands[1 + MATRIX_PARAMETER_COUNT] = {type_id(e, matrix_component(type))};
  for (MatrixParameter each = 0; each < MATRIX_PARAMETER_COUNT; each++)
    operands[1 + each] = word_id(e, matrix_parameter(type, each));
  return module_intern(&e->module, (SpvOp)OP_MATRIX_TYPE, 0,
                       (Operands){operands, COUNT_OF(operands)});
}

bool emit_matrix_access(Emitter *e, LLVMValueRef call, const Callee *callee) {
  if (!is_matrix_access(callee->op))
    return false;
  Indices operands = {0};
  for (unsigned i = 0; i < callee->parameter_count; i++)
    vec_push(&e->unit->scratch, &operands,
             i ? operand_id(e, call, i) : shader_pointer(e, LLVMGetOperand(call, 0), NULL));
  vec_push(&e->unit->scratch, &operands, SpvMemoryAccessNonPrivatePointerMask);
  if (is_void(LLVMTypeOf(call)))
    emit_statement(e, callee->op, operands_in(&operands));
  else
    define_value(e, call,
                 emit_value(e, callee->op, type_id(e, LLVMTypeOf(call)), operands_in(&operands)));
  return true;
}
