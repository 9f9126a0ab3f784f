// SPIR-V-friendly IR, in which __spirv_<Op>(operands...) spells out an instruction. The grammar
// says which operands are ids and which are literals.
#include "emit/builtins/builtins.h"

#include "analysis/matrices.h"

// A copy's count and stride are as wide as an address (SPIR-V, OpGroupAsyncCopy).
static bool is_size(const Callee *callee, unsigned index) {
  return callee->op == SpvOpGroupAsyncCopy && (index == 3 || index == 4);
}

// Its value arrives as 16 bits; see import/friendly/matrices.c.
static bool fills_narrow_matrix(LLVMValueRef call, const Callee *callee) {
  return callee->op == SpvOpCompositeConstruct && is_matrix(LLVMTypeOf(call)) &&
         is_narrow_component(matrix_component(LLVMTypeOf(call)));
}

static uint32_t word_for(Emitter *e, LLVMValueRef call, const Callee *callee, unsigned index,
                         const GrammarOperand *operand) {
  if (operand->kind == OPERAND_TYPE)
    return type_id(e, argument_type(call, index));
  if (fills_narrow_matrix(call, callee)) {
    LLVMTypeRef component = matrix_component(LLVMTypeOf(call));
    return emit_value(e, is_integer(component) ? SpvOpUConvert : SpvOpBitcast,
                      component_type_id(e, component), OPERANDS(operand_id(e, call, index)));
  }
  if (is_size(callee, index) && is_integer(argument_type(call, index)))
    return emit_resize(e, operand_id(e, call, index), argument_type(call, index),
                       e->unit->size_type, false);
  if (operand->kind == OPERAND_ID)
    return callee->op == SpvOpAny || callee->op == SpvOpAll ? bool_argument(e, call, index)
                                                            : argument_id(e, call, callee, index);
  uint32_t literal = literal_argument(e, call, index);
  if (operand->values == &grammar_image_operands)
    require_image_operands(e, literal);
  return literal;
}

// What the bits of a mask call for: ids after image operands, and literals after memory operands.
static const GrammarOperand *operand_after(const GrammarOperand *mask) {
  static const GrammarOperand id = {.kind = OPERAND_ID}, literal = {.kind = OPERAND_LITERAL};
  if (mask->values == &grammar_image_operands)
    return &id;
  return mask->values == &grammar_memory_operands ? &literal : NULL;
}

static void push_arguments(Emitter *e, LLVMValueRef call, const Callee *callee, Indices *operands) {
  const GrammarEntry *entry = grammar_by_value(&grammar_instructions, callee->op);
  unsigned count = LLVMGetNumArgOperands(call);
  bool fits = count >= required_operands(entry);
  const GrammarOperand *rest = NULL;
  for (unsigned i = 0; i < count && fits; i++) {
    const GrammarOperand *operand = rest ? rest : operand_for_value(entry, i);
    fits = operand && operand->kind != OPERAND_STRING;
    if (fits) {
      vec_push(&e->unit->scratch, operands, word_for(e, call, callee, i, operand));
      rest = rest ? rest : operand_after(operand);
    }
  }
  if (!fits)
    refuse(e, "the arguments are not the operands of Op%s", entry->name);
}

Id emit_spirv_instruction(Emitter *e, LLVMValueRef call, const Callee *callee) {
  if (e->unit->target.api == API_VULKAN && callee->rounding != NO_ROUNDING &&
      callee->op >= SpvOpFNegate)
    return refuse(e, "on Vulkan only a conversion can have a rounding mode");
  Indices *operands = start_operands(e, NO_OPERANDS);
  // Front ends differ in how they spell the storage class of these. It has to be the result's.
  bool is_explicit = callee->op == SpvOpGenericCastToPtrExplicit;
  if ((is_explicit || callee->op == SpvOpGenericCastToPtr) && callee->parameter_count &&
      is_pointer(LLVMTypeOf(call))) {
    vec_push(&e->unit->scratch, operands, argument_id(e, call, callee, 0));
    if (is_explicit)
      vec_push(&e->unit->scratch, operands, storage_class(e, LLVMTypeOf(call)));
  } else {
    push_arguments(e, call, callee, operands);
  }
  Id id = emit_required(e, call, callee, callee->op, operands_in(operands));
  decorate_conversion(e, id, callee->rounding, callee->saturates);
  return id;
}
