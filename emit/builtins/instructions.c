// SPIR-V-friendly IR, in which __spirv_<Op>(operands...) spells out an instruction. The grammar
// says which operands are ids and which are literals.
#include "emit/builtins/builtins.h"

static void push_arguments(Emitter *e, LLVMValueRef call, const Callee *callee,
                           const GrammarEntry *entry, Indices *operands) {
  const char *letter = entry->operands + strspn(entry->operands, "tr");
  unsigned count = LLVMGetNumArgOperands(call), next = 0;
  for (; next < count && *letter && *letter != 's'; next++) {
    vec_push(&e->unit->scratch, operands,
             *letter == 'i' ? argument_id(e, call, callee, next) : literal_argument(e, call, next));
    if (*letter == 'm' || *letter == 'a') // a mask, whose bits call for more operands
      letter = *letter == 'm' ? "i*" : "l*";
    else if (letter[1] != '*')
      letter += 1 + (letter[1] == '?');
  }
  if (callee->storage != SpvStorageClassMax && next == 1 && *letter) {
    vec_push(&e->unit->scratch, operands, callee->storage);
    letter++;
  }
  if (next < count || (*letter && letter[1] != '?' && letter[1] != '*'))
    refuse(e, "the arguments are not the operands of Op%s", entry->name);
}

Id emit_spirv_instruction(Emitter *e, LLVMValueRef call, const Callee *callee) {
  Indices *operands = start_operands(e, NO_OPERANDS);
  push_arguments(e, call, callee, grammar_by_value(&grammar_instructions, callee->op), operands);
  Id id = emit_required(e, (SpvOp)callee->op, builtin_result_type(e, call, callee),
                        operands_in(operands));
  decorate_conversion(e, id, callee->rounding, callee->saturates);
  return id;
}

// __spirv_SpecConstant(id, default). Calls that agree in both are one constant.
Id emit_spec_constant(Emitter *e, LLVMValueRef call, const Callee *callee) {
  LLVMTypeRef type = LLVMTypeOf(call);
  LLVMValueRef value = callee->parameter_count == 2 ? LLVMGetOperand(call, 1) : NULL;
  if (callee->op != SpvOpSpecConstant || !value || LLVMTypeOf(value) != type ||
      !(LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value)) || is_vector(type))
    return refuse(e, "%s takes an id and a constant number of the result's type", callee->name);
  return spec_constant_id(e, literal_argument(e, call, 0), type, bits_of_number(e, value));
}
