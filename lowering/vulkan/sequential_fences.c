// A fence on Vulkan acquires and releases, and so lets a store before it pass a load after it. In a
// kernel with a seq_cst fence every atomic becomes seq_cst instead, so the fence need only acquire
// and release. lowering/legalize/atomics.c gives those their order.
#include "analysis/call_tree.h"
#include "analysis/needs.h"
#include "lowering/vulkan/passes.h"
#include "utils/llvm/enumerators.h"

static bool weaken_fences(Unit *unit, LLVMValueRef function) {
  const Needs *needs = needs_of(unit, function);
  bool found = false;
  if (needs->all & NEED_ATOMICS)
    vec_each(needy, &needs->instructions)
      if (LLVMIsAFenceInst(needy->instruction)) {
        LLVMSetOrdering(needy->instruction, LLVMAtomicOrderingAcquireRelease);
        found = true;
      }
  return found;
}

static void strengthen_atomics(LLVMValueRef function) {
  each_block(block, function)
    each_instruction(at, block)
      if (LLVMIsAAtomicCmpXchgInst(at)) {
        LLVMSetCmpXchgSuccessOrdering(at, LLVMAtomicOrderingSequentiallyConsistent);
        LLVMSetCmpXchgFailureOrdering(at, LLVMAtomicOrderingSequentiallyConsistent);
      } else if ((LLVMIsALoadInst(at) || LLVMIsAStoreInst(at) || LLVMIsAAtomicRMWInst(at)) &&
                 is_monotonic_or_stronger(LLVMGetOrdering(at))) {
        LLVMSetOrdering(at, LLVMAtomicOrderingSequentiallyConsistent);
      }
}

static PassStatus run(Unit *unit) {
  const CallTree *tree = call_tree_of(unit);
  Values fenced = {0}, callers = {0};
  vec_each(function, &tree->functions)
    if (weaken_fences(unit, *function))
      vec_push(&unit->scratch, &fenced, *function);
  if (!fenced.count)
    return PASS_UNCHANGED;
  Map reaches_fence = with_callers(&unit->scratch, fenced);
  vec_each(function, &tree->functions)
    if (map_get_number(&reaches_fence, *function))
      vec_push(&unit->scratch, &callers, *function);
  Values reached = call_tree_from_all(tree, &unit->scratch, callers);
  vec_each(global, &reached)
    if (LLVMIsAFunction(*global))
      strengthen_atomics(*global);
  return PASS_CHANGED;
}

const Pass sequential_fences_pass = {
    .name = "sequential-fences", .keeps = ASPECT_BLOCKS | ASPECT_SYMBOLS, .on_module = run};
