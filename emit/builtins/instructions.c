// SPIR-V-friendly IR, in which __spirv_<Op>(operands...) spells out an instruction. The grammar
// says which operands are ids and which are literals.
#include "emit/builtins/builtins.h"

static uint32_t operand_for(Emitter *e, LLVMValueRef call, const Callee *callee, unsigned index,
                            char letter) {
  if (letter == 'T')
    return type_id(e, argument_type(call, index));
  if (letter == 'i')
    return callee->op == SpvOpAny || callee->op == SpvOpAll ? bool_argument(e, call, index)
                                                            : argument_id(e, call, callee, index);
  uint32_t literal = literal_argument(e, call, index);
  if (letter == 'm')
    require_image_operands(e, literal);
  return literal;
}

static void push_arguments(Emitter *e, LLVMValueRef call, const Callee *callee, Indices *operands) {
  const GrammarEntry *entry = grammar_by_value(&grammar_instructions, callee->op);
  const char *letter = entry->operands + strspn(entry->operands, "tr");
  unsigned count = LLVMGetNumArgOperands(call), next = 0;
  for (; next < count && *letter && *letter != 's'; next++) {
    vec_push(&e->unit->scratch, operands, operand_for(e, call, callee, next, *letter));
    if (*letter == 'm' || *letter == 'a') // a mask, whose bits call for more operands
      letter = *letter == 'm' ? "i*" : "l*";
    else if (letter[1] != '*')
      letter += 1 + (letter[1] == '?');
  }
  if (next < count || (*letter && letter[1] != '?' && letter[1] != '*'))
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
  Id id = emit_required(e, call, callee, (SpvOp)callee->op, operands_in(operands));
  decorate_conversion(e, id, callee->rounding, callee->saturates);
  return id;
}
