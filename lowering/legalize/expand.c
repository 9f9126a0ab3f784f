#include "lowering/legalize/expand.h"

#include "utils/llvm_extras.h"

LLVMValueRef refuse_intrinsic(Unit *unit, LLVMValueRef call, const char *reason) {
  unit_error(unit, call, "%s is not supported: %s", intrinsic_name(call), reason);
  return NULL;
}

// Marks the place before an instruction in a way that survives splitting its block, since the
// first half of a split block is a new block, listed where the old one was.
typedef struct Mark {
  LLVMValueRef instruction; // the one before, or NULL
  LLVMBasicBlockRef block;  // the one before, or NULL
} Mark;

static LLVMValueRef first_after(LLVMValueRef function, Mark mark) {
  if (mark.instruction)
    return LLVMGetNextInstruction(mark.instruction);
  return LLVMGetFirstInstruction(mark.block ? LLVMGetNextBasicBlock(mark.block)
                                            : LLVMGetFirstBasicBlock(function));
}

static LLVMValueRef next_listed(LLVMValueRef instruction) {
  LLVMValueRef next = LLVMGetNextInstruction(instruction);
  LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
  return next ? next : LLVMGetFirstInstruction(LLVMGetNextBasicBlock(block));
}

PassStatus expand_each(Unit *unit, LLVMValueRef function, Need need, Expansion *expansion) {
  if (!(needs_of(unit, function)->all & need))
    return PASS_UNCHANGED;
  delete_unreachable_blocks(unit, function);
  Values pending = {0};
  vec_each(needy, &needs_of(unit, function)->instructions)
    if (needy->needs & need)
      vec_push(&unit->scratch, &pending, needy->instruction);

  for (uint32_t i = 0; i < pending.count; i++) {
    LLVMValueRef old = pending.items[i];
    Mark mark = {LLVMGetPreviousInstruction(old),
                 LLVMGetPreviousBasicBlock(LLVMGetInstructionParent(old))};
    build_before(unit, old);
    LLVMValueRef replacement = expansion(unit, old);
    if (unit->error)
      return PASS_FAILED;
    for (LLVMValueRef built = first_after(function, mark); built != old; built = next_listed(built))
      if (instruction_needs(unit, built) & need)
        vec_push(&unit->scratch, &pending, built);
    if (replacement == old)
      continue;
    if (is_void(LLVMTypeOf(old)))
      LLVMInstructionEraseFromParent(old);
    else
      replace_instruction(old, replacement);
  }
  return PASS_CHANGED;
}
