// SPIR-V-friendly IR, in which __spirv_<Op>(operands...) spells out an instruction. The grammar
// says which operands are ids and which are literals.
#include "emit/builtins/builtins.h"

static uint32_t word_for(Emitter *e, LLVMValueRef call, const Callee *callee, unsigned index,
                         const GrammarOperand *operand) {
  if (operand->kind == OPERAND_TYPE)
    return type_id(e, argument_type(call, index));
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
  Indices *operands = start_operands(e, NO_OPERANDS);
  // Front ends differ in how they spell this one's storage class. It has to be the result's.
  if (callee->op == SpvOpGenericCastToPtrExplicit && callee->parameter_count &&
      is_pointer(LLVMTypeOf(call)))
    push_operands(&e->unit->scratch, operands,
                  OPERANDS(argument_id(e, call, callee, 0), storage_class(e, LLVMTypeOf(call))));
  else
    push_arguments(e, call, callee, operands);
  Id id = emit_required(e, call, callee, callee->op, operands_in(operands));
  decorate_conversion(e, id, callee->rounding, callee->saturates);
  return id;
}
