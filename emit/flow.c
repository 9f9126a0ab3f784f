// Phis and terminators.
#include "analysis/needs.h"
#include "emit/emitter.h"

// LLVM has an entry for each edge, and SPIR-V one for each parent that is emitted.
void emit_phi(Emitter *e, LLVMValueRef phi, SpvOp op) {
  enum { WORDS_BEFORE_OPERANDS = 3 };
  Body *body = &e->body;
  const Pointee *type = inferred_type(e, phi);
  Indices *operands = start_operands(e, NO_OPERANDS);
  for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
    Id parent = label_id(e, LLVMGetIncomingBlock(phi, i));
    MapValue *last_phi = parent ? map_entry(&e->unit->scratch, &body->phi_of_parent, parent) : NULL;
    if (!last_phi || last_phi->pointer == phi)
      continue;
    last_phi->pointer = phi;
    size_t at = body->words.count + WORDS_BEFORE_OPERANDS + operands->count;
    vec_push(&e->unit->scratch, &body->incoming,
             (Incoming){at, LLVMGetIncomingValue(phi, i), type});
    push_operands(&e->unit->scratch, operands, OPERANDS(0, parent));
  }
  define_typed(e, phi, emit_value(e, op, full_type_id(e, type), operands_in(operands)), type);
}

// Right before a header's terminator.
static void emit_merge(Emitter *e) {
  const Region *region = e->body.region;
  if (region->continue_target)
    emit_statement(e, SpvOpLoopMerge,
                   OPERANDS(label_id(e, region->merge), label_id(e, region->continue_target),
                            loop_control(e, region->continue_target)));
  else if (region->merge)
    emit_statement(e, SpvOpSelectionMerge,
                   OPERANDS(label_id(e, region->merge), SpvSelectionControlMaskNone));
}

static Id successor_id(Emitter *e, LLVMValueRef terminator, unsigned index) {
  return label_id(e, LLVMGetSuccessor(terminator, index));
}

void emit_branch(Emitter *e, LLVMValueRef branch, SpvOp op) {
  Id first = successor_id(e, branch, 0);
  // From SPIR-V 1.6 the two targets of OpBranchConditional must differ.
  bool chooses = LLVMIsConditional(branch) && successor_id(e, branch, 1) != first;
  Id condition = chooses ? value_id(e, LLVMGetCondition(branch)) : 0;
  if (chooses || e->body.region->continue_target)
    emit_merge(e);
  if (chooses)
    emit_statement(e, SpvOpBranchConditional,
                   OPERANDS(condition, first, successor_id(e, branch, 1)));
  else
    emit_statement(e, op, OPERANDS(first));
}

void emit_switch(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
  unsigned successors = LLVMGetNumSuccessors(instruction);
  if (type == e->unit->i1)
    refuse(e, "SPIR-V has no switch on i1");
  if (successors - 1 > MOST_CASES)
    refuse(e, "%u cases pass SPIR-V's limit of 16,383", successors - 1);
  Indices *operands =
      start_operands(e, OPERANDS(operand_id(e, instruction, 0), successor_id(e, instruction, 0)));
  for (unsigned i = 1; i < successors; i++) {
    uint64_t value = bits_of_number(e, LLVMGetSwitchCaseValue(instruction, i));
    vec_push(&e->unit->scratch, operands, (uint32_t)value);
    if (type == e->unit->i64)
      vec_push(&e->unit->scratch, operands, (uint32_t)(value >> 32));
    vec_push(&e->unit->scratch, operands, successor_id(e, instruction, i));
  }
  emit_merge(e);
  emit_statement(e, op, operands_in(operands));
}

void emit_return(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  if (LLVMGetNumOperands(instruction))
    emit_statement(
        e, SpvOpReturnValue,
        OPERANDS(value_as(e, LLVMGetOperand(instruction, 0), result_type(e, e->body.function))));
  else
    emit_statement(e, op, NO_OPERANDS);
}

void emit_unreachable(Emitter *e, LLVMValueRef instruction, SpvOp op) {
  (void)instruction;
  emit_statement(e, op, NO_OPERANDS);
}
