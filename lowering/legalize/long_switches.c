// A switch with more cases than OpSwitch may have becomes a chain, each the default of the last.
#include "analysis/needs.h"
#include "lowering/build/edit.h"
#include "lowering/legalize/passes.h"
#include "utils/llvm/extras.h"

// The new edges into one block, which its phis still take to come from the old switch.
typedef struct Arrivals {
  LLVMBasicBlockRef target;
  Blocks sources;
} Arrivals;

typedef struct Chain {
  Arena *arena;
  Map arrivals_at;
  Vec(Arrivals *) arrivals;
} Chain;

static void note_edge(Chain *chain, LLVMValueRef branch, LLVMBasicBlockRef target) {
  Arrivals *arrivals = map_get(&chain->arrivals_at, target);
  if (!arrivals) {
    arrivals = arena_copy(chain->arena, &(Arrivals){.target = target}, sizeof *arrivals);
    map_put(chain->arena, &chain->arrivals_at, target, arrivals);
    vec_push(chain->arena, &chain->arrivals, arrivals);
  }
  vec_push(chain->arena, &arrivals->sources, LLVMGetInstructionParent(branch));
}

// A phi has an entry for each edge, and those from one block have one value.
static void redirect_phis(const Arrivals *arrivals, LLVMBasicBlockRef old_source) {
  for (LLVMValueRef phi = LLVMGetFirstInstruction(arrivals->target); LLVMIsAPHINode(phi);
       phi = LLVMGetNextInstruction(phi))
    for (unsigned i = 0, next = 0; i < LLVMCountIncoming(phi); i++)
      if (LLVMGetIncomingBlock(phi, i) == old_source)
        llvm_set_incoming_block(phi, i, arrivals->sources.items[next++]);
}

static void split_switch(Unit *unit, LLVMValueRef old) {
  Chain chain = {.arena = &unit->scratch};
  LLVMBasicBlockRef home = LLVMGetInstructionParent(old), otherwise = LLVMGetSuccessor(old, 0);
  LLVMValueRef link = NULL;
  build_before(unit, old);
  for (unsigned i = 1; i < LLVMGetNumSuccessors(old); i++) {
    if (link && LLVMGetNumSuccessors(link) > MOST_CASES) {
      LLVMBasicBlockRef next = LLVMAppendBasicBlockInContext(unit->llvm, function_of(old), "cases");
      LLVMSetSuccessor(link, 0, next);
      LLVMPositionBuilderAtEnd(unit->builder, next);
      link = NULL;
    }
    if (!link)
      link = LLVMBuildSwitch(unit->builder, LLVMGetOperand(old, 0), otherwise, MOST_CASES);
    LLVMAddCase(link, LLVMGetSwitchCaseValue(old, i), LLVMGetSuccessor(old, i));
    note_edge(&chain, link, LLVMGetSuccessor(old, i));
  }
  note_edge(&chain, link, otherwise);
  LLVMInstructionEraseFromParent(old);
  vec_each(arrivals, &chain.arrivals)
    redirect_phis(*arrivals, home);
}

static PassStatus split_switches(Unit *unit, LLVMValueRef function) {
  const Needs *needs = needs_of(unit, function);
  if (!(needs->all & NEED_LONG_SWITCHES))
    return PASS_UNCHANGED;
  vec_each(needy, &needs->instructions)
    if (needy->needs & NEED_LONG_SWITCHES)
      split_switch(unit, needy->instruction);
  return PASS_CHANGED;
}

const Pass long_switches_pass = {
    .name = "long-switches", .keeps = ASPECT_SYMBOLS, .on_function = split_switches};
