// Phis and terminators.
#include "analysis/conditions.h"
#include "analysis/needs.h"
#include "emit/emitter.h"

// QUIRK_SWITCH_PHIS. The cases that lead to one block meet in an empty block first, a detour, so
// that a single edge brings them to its phis.
static bool needs_detour(const Emitter *e, LLVMValueRef terminator, LLVMBasicBlockRef target) {
  return target_has_quirk(&e->unit->target, QUIRK_SWITCH_PHIS) && LLVMIsASwitchInst(terminator) &&
         LLVMIsAPHINode(LLVMGetFirstInstruction(target));
}

typedef struct Detour {
  Id label, target;
  bool is_emitted;
} Detour;

// The switch or the phi asks first, whichever is emitted first.
static Detour *detour_between(Emitter *e, LLVMBasicBlockRef source, LLVMBasicBlockRef target) {
  Arena *scratch = &e->unit->scratch;
  Id from = label_id(e, source), to = label_id(e, target);
  MapValue *detour = map_entry(scratch, &e->body.detours, (uint64_t)from << 32 | to);
  if (!detour->pointer)
    detour->pointer =
        arena_copy(scratch, &(Detour){module_new_id(&e->module), to, false}, sizeof(Detour));
  return detour->pointer;
}

// Zero if the parent is not emitted.
static Id parent_id(Emitter *e, LLVMValueRef phi, unsigned index) {
  LLVMBasicBlockRef parent = LLVMGetIncomingBlock(phi, index), own = LLVMGetInstructionParent(phi);
  Id label = label_id(e, parent);
  return label && needs_detour(e, LLVMGetBasicBlockTerminator(parent), own)
             ? detour_between(e, parent, own)->label
             : label;
}

// LLVM has an entry for each edge, and SPIR-V one for each parent that is emitted.
void emit_phi(Emitter *e, LLVMValueRef phi, SpvOp op) {
  enum { WORDS_BEFORE_OPERANDS = 3 };
  Body *body = &e->body;
  const Pointee *type = inferred_type(e, phi);
  Indices *operands = start_operands(e, NO_OPERANDS);
  for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
    Id parent = parent_id(e, phi, i);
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

// NULL if the edge has none.
static Detour *detour_of(Emitter *e, LLVMValueRef terminator, unsigned index) {
  LLVMBasicBlockRef target = LLVMGetSuccessor(terminator, index);
  return needs_detour(e, terminator, target)
             ? detour_between(e, LLVMGetInstructionParent(terminator), target)
             : NULL;
}

static Id successor_id(Emitter *e, LLVMValueRef terminator, unsigned index) {
  const Detour *detour = detour_of(e, terminator, index);
  return detour ? detour->label : label_id(e, LLVMGetSuccessor(terminator, index));
}

static void emit_detours(Emitter *e, LLVMValueRef terminator) {
  for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++) {
    Detour *detour = detour_of(e, terminator, i);
    if (!detour || detour->is_emitted)
      continue;
    detour->is_emitted = true;
    module_write(&e->module, &e->body.words, SpvOpLabel, 0, detour->label, NO_OPERANDS);
    emit_statement(e, SpvOpBranch, OPERANDS(detour->target));
  }
}

// Mesa turns a comparison round to save an empty `then`, but not `a && b` or `a || b`. A selection
// has nothing to do on its way to the merge block, and a loop nothing but to break.
static bool has_empty_then(const Emitter *e, LLVMValueRef branch) {
  const Region *region = e->body.region;
  LLVMValueRef condition = LLVMGetCondition(branch), parts[2];
  return LLVMGetSuccessor(branch, region->continue_target != NULL) == region->merge &&
         (split_condition(condition, true, parts) || split_condition(condition, false, parts));
}

void emit_branch(Emitter *e, LLVMValueRef branch, SpvOp op) {
  Id first = successor_id(e, branch, 0);
  // From SPIR-V 1.6 the two targets of OpBranchConditional must differ.
  if (!LLVMIsConditional(branch) || successor_id(e, branch, 1) == first) {
    if (e->body.region->continue_target)
      emit_merge(e);
    emit_statement(e, op, OPERANDS(first));
    return;
  }
  Id condition = value_id(e, LLVMGetCondition(branch));
  bool is_turned = has_empty_then(e, branch);
  if (is_turned)
    condition = emit_value(e, SpvOpLogicalNot, type_id(e, e->unit->i1), OPERANDS(condition));
  emit_merge(e);
  emit_statement(
      e, SpvOpBranchConditional,
      OPERANDS(condition, successor_id(e, branch, is_turned), successor_id(e, branch, !is_turned)));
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
  emit_detours(e, instruction);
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
