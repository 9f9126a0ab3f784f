// LLVM turns `while (test) body` into `if (test) do body while (test)`, which saves a processor one
// jump. A shader's loop has both a break and a jump back whatever its form, so there it only gains
// a selection, with masks and phis of its own. This pass turns such loops back:
//
//     guard:   br (start < n), body, exit        guard:   br header
//     body:    i = phi [start], [next]           header:  i = phi [start], [next]
//              ...                                        br (i < n), body, exit
//     latch:   br (next < n), body, exit         body:    ...
//                                                latch:   br header
//
// A loop whose guard must stay, or that needs none, gets its test at the top too: drivers are tuned
// for that form, which is GLSL's.
#include "lowering/build/dead_code.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/flow/rotation.h"
#include "lowering/vulkan/passes.h"
#include "utils/llvm/extras.h"
#include "utils/llvm/metadata.h"

// A value for the new header, which is `first` at the start and `later` after each iteration.
static LLVMValueRef carry(Rotated *loop, LLVMValueRef first, LLVMValueRef later) {
  LLVMValueRef phi = map_get(&loop->phi_of, later);
  if (first == later)
    return first;
  if (phi && incoming_from(phi, loop->latch) == later &&
      (incoming_from(phi, loop->entry) == first || LLVMIsPoison(first)))
    return phi;
  build_before(loop->unit, LLVMGetFirstInstruction(loop->top));
  phi = LLVMBuildPhi(loop->unit->builder, LLVMTypeOf(first), "");
  LLVMAddIncoming(phi, (LLVMValueRef[]){first, later},
                  (LLVMBasicBlockRef[]){loop->entry, loop->latch}, 2);
  map_put(&loop->unit->scratch, &loop->phi_of, later, phi);
  return phi;
}

// What `value` was in the last iteration, of a loop that has at least one.
static LLVMValueRef carry_last(Rotated *loop, LLVMValueRef value) {
  return LLVMIsAInstruction(value) ? carry(loop, LLVMGetPoison(LLVMTypeOf(value)), value) : value;
}

// Gives a phi of the exit one entry from the header, for those from the latch and any guard.
static void rebuild_result(Rotated *loop, LLVMValueRef old) {
  LLVMValueRef last = incoming_from(old, loop->latch);
  LLVMValueRef value =
      loop->guard ? carry(loop, incoming_from(old, loop->guard), last) : carry_last(loop, last);
  build_before(loop->unit, old);
  LLVMValueRef phi = LLVMBuildPhi(loop->unit->builder, LLVMTypeOf(old), "");
  LLVMAddIncoming(phi, &value, &loop->top, 1);
  for (unsigned i = 0; i < LLVMCountIncoming(old); i++) {
    LLVMBasicBlockRef from = LLVMGetIncomingBlock(old, i);
    if (from != loop->latch && (from != loop->guard || loop->also))
      LLVMAddIncoming(phi, (LLVMValueRef[]){LLVMGetIncomingValue(old, i)}, &from, 1);
  }
  replace_instruction(old, phi);
}

static void drop_exit(const Rotated *loop, LLVMBasicBlockRef block) {
  Unit *unit = loop->unit;
  LLVMValueRef old = LLVMGetBasicBlockTerminator(block);
  build_before(unit, old);
  LLVMValueRef jump =
      LLVMBuildBr(unit->builder, LLVMGetSuccessor(old, LLVMGetSuccessor(old, 0) == loop->exit));
  LLVMValueRef hints = llvm_get_metadata(old, "llvm.loop");
  if (hints)
    set_metadata(jump, "llvm.loop", LLVMValueAsMetadata(hints));
  LLVMInstructionEraseFromParent(old);
}

static void test_at_top(Rotated *loop) {
  Unit *unit = loop->unit;
  LLVMBasicBlockRef body = loop->top;
  loop->top = llvm_split_block_before(after_phis(LLVMGetFirstInstruction(body)));
  LLVMValueRef jump = LLVMGetBasicBlockTerminator(loop->top);
  build_before(unit, jump);
  LLVMBuildCondBr(unit->builder,
                  build_icmp(unit, loop->test.predicate, loop->test.left, loop->test.right), body,
                  loop->exit);
  LLVMInstructionEraseFromParent(jump);
  vec_each(use, &loop->escapes)
    llvm_set_use(*use, carry_last(loop, LLVMGetUsedValue(*use)));
  for (LLVMValueRef next = LLVMGetFirstInstruction(loop->exit), phi;
       (phi = LLVMIsAPHINode(next));) {
    next = LLVMGetNextInstruction(phi);
    rebuild_result(loop, phi);
  }
  drop_exit(loop, loop->latch);
  if (loop->also)
    LLVMSetCondition(LLVMGetBasicBlockTerminator(loop->guard), loop->also);
  else if (loop->guard)
    drop_exit(loop, loop->guard);
}

static PassStatus restore_while_loops(Unit *unit, LLVMValueRef function) {
  if (LLVMGetFirstBasicBlock(function) == LLVMGetLastBasicBlock(function))
    return PASS_UNCHANGED;
  const Cfg *cfg = cfg_of(unit, function);
  const Loops *loops = loops_of(unit, function);
  bool changed = false;
  for (uint32_t header = 0; header < cfg->count; header++) {
    if (!is_loop_header(loops, header))
      continue;
    Rotated loop = {unit, cfg, dominators_of(unit, function), loops, .header = header};
    if (find_rotated(&loop)) {
      test_at_top(&loop);
      changed = true;
    }
  }
  if (changed) {
    analysis_invalidate(unit, function, ASPECT_SYMBOLS);
    delete_dead_code(unit, function);
  }
  return changed_if(changed);
}

const Pass while_loops_pass = {
    .name = "while-loops", .keeps = ASPECT_SYMBOLS, .on_function = restore_while_loops};
