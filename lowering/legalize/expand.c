#include "lowering/legalize/expand.h"

#include "utils/llvm/extras.h"

LLVMValueRef refuse_intrinsic(Unit *unit, LLVMValueRef call, const char *reason) {
  unit_error(unit, call, "%s is not supported: %s", intrinsic_name(call), reason);
  return NULL;
}

static LLVMValueRef previous_listed(LLVMValueRef instruction) {
  LLVMValueRef previous = LLVMGetPreviousInstruction(instruction);
  if (previous)
    return previous;
  LLVMBasicBlockRef block = LLVMGetPreviousBasicBlock(LLVMGetInstructionParent(instruction));
  return block ? LLVMGetLastInstruction(block) : NULL;
}

typedef struct Expander {
  Unit *unit;
  Needies pending; // a stack, with the first in the function on top
  bool is_exact;   // whether no instruction that was left alone can have gained or lost a need
} Expander;

static void examine(Expander *expander, LLVMValueRef instruction) {
  Need needs = instruction_needs(expander->unit, instruction);
  if (needs)
    vec_push(&expander->unit->scratch, &expander->pending, (Needy){instruction, needs});
}

// What an expansion builds is listed just before the old instruction, in new blocks or not.
static void expand(Expander *expander, LLVMValueRef old, Expansion *expansion) {
  Unit *unit = expander->unit;
  LLVMValueRef before = previous_listed(old);
  build_before(unit, old);
  LLVMValueRef replacement = expansion(unit, old);
  if (unit->error)
    return;
  if (replacement == old)
    examine(expander, old);
  bool is_new = replacement == old || is_void(LLVMTypeOf(old));
  for (LLVMValueRef built = old; (built = previous_listed(built)) != before;) {
    examine(expander, built);
    is_new |= built == replacement;
  }
  expander->is_exact &= is_new;
  if (replacement == old)
    return;
  if (is_void(LLVMTypeOf(old)))
    LLVMInstructionEraseFromParent(old);
  else
    replace_instruction(old, replacement);
}

// Splitting the entry block leaves the allocas after that point outside it.
static bool has_stray_alloca(LLVMBasicBlockRef old_entry) {
  for (LLVMBasicBlockRef block = old_entry; LLVMGetPreviousBasicBlock(block);
       block = LLVMGetPreviousBasicBlock(block))
    each_instruction(instruction, block)
      if (LLVMIsAAllocaInst(instruction))
        return true;
  return false;
}

PassStatus expand_each(Unit *unit, LLVMValueRef function, Need need, Expansion *expansion) {
  if (!(needs_of(unit, function)->all & need))
    return PASS_UNCHANGED;
  delete_unreachable_blocks(unit, function);
  Expander expander = {.unit = unit, .is_exact = true};
  Needies found = needs_of(unit, function)->instructions, left = {0};
  while (found.count)
    vec_push(&unit->scratch, &expander.pending, vec_pop(&found));

  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
  while (expander.pending.count && !unit->error) {
    Needy next = vec_pop(&expander.pending);
    if (next.needs & need)
      expand(&expander, next.instruction, expansion);
    else
      vec_push(&unit->scratch, &left, next);
  }
  if (expander.is_exact && !has_stray_alloca(entry))
    update_needs(unit, function, &left);
  else
    analysis_invalidate(unit, function, ASPECT_NONE);
  return unit->error ? PASS_FAILED : PASS_CHANGED;
}
