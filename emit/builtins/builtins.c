#include "emit/builtins/builtins.h"

static BuiltinEmitter *const emitters[] = {
    [FORM_EXTENDED] = emit_opencl_extended,
    [FORM_VECTOR_MEMORY] = emit_vector_memory,
    [FORM_GLSL] = emit_glsl,
    [FORM_WORK_ITEM] = emit_work_item,
    [FORM_RELATIONAL] = emit_relational,
    [FORM_SIGN_TEST] = emit_sign_test,
    [FORM_DOT] = emit_dot,
    [FORM_CONVERT] = emit_convert,
    [FORM_BARRIER] = emit_barrier,
    [FORM_FENCE] = emit_memory_fence,
    [FORM_IMAGE_READ] = emit_image_read,
    [FORM_IMAGE_WRITE] = emit_image_write,
    [FORM_IMAGE_SIZE] = emit_image_size,
    [FORM_SAMPLER] = emit_sampler,
    [FORM_RECIPE] = emit_recipe,
    [FORM_INSTRUCTION] = emit_spirv_instruction,
    [FORM_SPEC_CONSTANT] = emit_spec_constant,
};

void emit_builtin(Emitter *e, LLVMValueRef call, const Callee *callee) {
  BuiltinEmitter *emit = callee->form < COUNT_OF(emitters) ? emitters[callee->form] : NULL;
  bool is_opencl_only = callee->form == FORM_EXTENDED || callee->form == FORM_VECTOR_MEMORY;
  if (!emit || (e->unit->target.api == API_OPENCL ? callee->form == FORM_GLSL : is_opencl_only)) {
    refuse(e, "the builtin %s is not supported on this target", callee->name);
    return;
  }
  Id id = emit(e, call, callee);
  if (!is_void(LLVMTypeOf(call)))
    define_typed(e, call, id, builtin_result_type(e, call, callee));
}

const Pointee *builtin_result_type(Emitter *e, LLVMValueRef call, const Callee *callee) {
  if (!is_pointer(LLVMTypeOf(call)) || !callee->parameter_count ||
      !is_pointer(argument_type(call, 0)))
    return inferred_type(e, call);
  LLVMTypeRef named = callee->parameters[0].pointee;
  return named ? pointer_to(e, LLVMTypeOf(call), named)
               : pointee_for(e->types, LLVMTypeOf(call),
                             emitted_type(e, LLVMGetOperand(call, 0))->inner);
}

Id argument_id(Emitter *e, LLVMValueRef call, const Callee *callee, unsigned index) {
  LLVMValueRef argument = LLVMGetOperand(call, index);
  LLVMTypeRef pointee = index < callee->parameter_count ? callee->parameters[index].pointee : NULL;
  return pointee && is_pointer(LLVMTypeOf(argument)) ? pointer_at(e, argument, pointee)
                                                     : value_id(e, argument);
}

uint32_t literal_argument(Emitter *e, LLVMValueRef call, unsigned index) {
  LLVMValueRef argument = LLVMGetOperand(call, index);
  if (!LLVMIsAConstantInt(argument))
    return refuse(e, "argument %u must be an integer constant", index + 1);
  return (uint32_t)LLVMConstIntGetZExtValue(argument);
}

Id emit_required(Emitter *e, SpvOp op, const Pointee *type, Operands operands) {
  const GrammarEntry *entry = grammar_by_value(&grammar_instructions, op);
  require_entry(&e->module, entry);
  if (starts_with(entry->operands, "tr"))
    return emit_value(e, op, full_type_id(e, type), operands);
  if (!is_void(type->type) || *entry->operands == 'r')
    return refuse(e, "Op%s has no result of type %s", entry->name,
                  type_text(&e->unit->scratch, type->type));
  emit_statement(e, op, operands);
  return 0;
}

void decorate_conversion(Emitter *e, Id id, int rounding, bool saturates) {
  if (rounding != NO_ROUNDING)
    module_decorate(&e->module, id, SpvDecorationFPRoundingMode, OPERANDS((uint32_t)rounding));
  if (saturates)
    module_decorate(&e->module, id, SpvDecorationSaturatedConversion, NO_OPERANDS);
}
