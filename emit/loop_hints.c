// Unrolling hints. LLVM has them on a loop's back edge, and SPIR-V on an OpLoopMerge in its header.
#include "analysis/loops.h"
#include "emit/emitter.h"

uint32_t loop_control(Emitter *e, LLVMBasicBlockRef latch) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(latch);
  Values hints =
      LLVMHasMetadata(branch) ? metadata_of(&e->unit->scratch, branch, "llvm.loop") : (Values){0};
  for (uint32_t i = 1; i < hints.count; i++) { // the first is the loop itself
    Values hint = metadata_operands(&e->unit->scratch, hints.items[i]);
    const char *name = metadata_text(&e->unit->scratch, hint.count ? hint.items[0] : NULL);
    if (strcmp(name, "llvm.loop.unroll.disable") == 0)
      return SpvLoopControlDontUnrollMask;
    if (strcmp(name, "llvm.loop.unroll.count") == 0 && hint.count > 1) // the count needs SPIR-V 1.4
      return metadata_integer(hint.items[1]) > 1 ? SpvLoopControlUnrollMask
                                                 : SpvLoopControlDontUnrollMask;
    if (strcmp(name, "llvm.loop.unroll.full") == 0 || strcmp(name, "llvm.loop.unroll.enable") == 0)
      return SpvLoopControlUnrollMask;
  }
  return SpvLoopControlMaskNone;
}

static uint32_t exit_from(const Cfg *cfg, const Loops *loops, uint32_t block, uint32_t header) {
  Nodes successors = graph_targets(&cfg->successors, block);
  vec_each(successor, &successors)
    if (*successor > header && loops->depth[*successor] < loops->depth[header])
      return *successor;
  return NO_BLOCK;
}

// Kernels need no structure, so only a loop that has a hint and an evident exit is declared.
void mark_hinted_loops(Emitter *e, LLVMValueRef function, Regions *blocks) {
  const Cfg *cfg = cfg_of(e->unit, function);
  bool *is_taken =
      arena_array(&e->unit->scratch, bool, cfg->count); // as a merge or continue target
  for (uint32_t latch = 0; latch < cfg->count; latch++) {
    Nodes successors = graph_targets(&cfg->successors, latch);
    vec_each(header, &successors) {
      Region *region = &blocks->items[*header];
      if (*header > latch || region->merge || is_taken[latch] ||
          !loop_control(e, cfg->blocks[latch]) ||
          !LLVMIsABranchInst(LLVMGetBasicBlockTerminator(region->block)))
        continue;
      const Loops *loops = loops_of(e->unit, function);
      uint32_t exit = exit_from(cfg, loops, latch, *header);
      exit = exit == NO_BLOCK ? exit_from(cfg, loops, *header, *header) : exit;
      if (loops->innermost[latch] != *header || exit == NO_BLOCK || is_taken[exit])
        continue;
      is_taken[exit] = is_taken[latch] = true;
      *region = (Region){region->block, cfg->blocks[exit], cfg->blocks[latch]};
    }
  }
}
