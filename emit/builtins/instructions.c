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

// It is a constant only if its members are.
static Id emit_spec_composite(Emitter *e, LLVMValueRef call, const Callee *callee) {
  LLVMTypeRef type = LLVMTypeOf(call);
  if ((!is_aggregate(type) && !is_vector(type)) || member_count(type) != callee->parameter_count)
    return refuse(e, "%s takes each member of its result", callee->name);
  Indices members = {0};
  bool is_constant = true;
  for (unsigned i = 0; i < callee->parameter_count; i++) {
    LLVMValueRef member = LLVMGetOperand(call, i);
    vec_push(&e->unit->scratch, &members, operand_id(e, call, i));
    is_constant &= LLVMIsConstant(member) || map_get_number(&e->computed, member);
  }
  if (!is_constant)
    return emit_value(e, SpvOpCompositeConstruct, type_id(e, type), operands_in(&members));
  map_put_number(&e->module.arena, &e->computed, call, true);
  return module_intern(&e->module, SpvOpSpecConstantComposite, type_id(e, type),
                       operands_in(&members));
}

// __spirv_SpecConstant(id, default). Calls that agree in both are one constant.
Id emit_spec_constant(Emitter *e, LLVMValueRef call, const Callee *callee) {
  if (callee->op == SpvOpSpecConstantComposite)
    return emit_spec_composite(e, call, callee);
  LLVMTypeRef type = LLVMTypeOf(call);
  LLVMValueRef value = callee->parameter_count == 2 ? LLVMGetOperand(call, 1) : NULL;
  bool is_number =
      value && (LLVMIsAConstantInt(value) || LLVMIsAConstantFP(value)) && !is_vector(type);
  // C++ passes a bool's default as a byte.
  if (callee->op != SpvOpSpecConstant || !is_number ||
      (LLVMTypeOf(value) != type && type != e->unit->i1))
    return refuse(e, "%s takes an id and a constant number of the result's type", callee->name);
  map_put_number(&e->module.arena, &e->computed, call, true);
  return spec_constant_id(e, literal_argument(e, call, 0), type, bits_of_number(e, value));
}
