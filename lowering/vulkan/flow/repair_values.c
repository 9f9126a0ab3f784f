// A junction that branches opens paths that are never taken, on which a use is reached without its
// definition. The value gets a phi in each block of its definition's merge set that such a use
// depends on. Where it was not live before, the path is one of those, and any value will do: so
// nothing is carried round a loop, say, that was not before.
#include "lowering/build/edit.h"
#include "lowering/vulkan/flow/repair.h"
#include "utils/llvm/extras.h"

// A larger merge set is not worth listing: its values go through slots.
enum { MAX_MERGES = 64 };

// Where a block gets the value from: one of these, or an index into the merge set.
enum { FROM_DEFINITION = -1, FROM_NOWHERE = -2 };

typedef struct Use {
  LLVMUseRef use;
  uint32_t block;
} Use;

typedef struct Mender {
  const Repair *repair;
  const Frontiers *frontiers; // of the new graph
  LLVMValueRef *after_phis;   // by block, found on demand: where loads go

  uint32_t home; // the block whose values are being mended
  Nodes merges;  // its merge set in the new graph

  LLVMValueRef value;
  LiveRange range;
  Vec(Use) stranded; // the uses that it no longer dominates
  bool needs_phi[MAX_MERGES];
  LLVMValueRef phis[MAX_MERGES];
} Mender;

static bool is_wanted_in(const Mender *mender, uint32_t node) {
  return is_junction(mender->repair->routing, node) ||
         is_live_in(mender->repair->before, &mender->range, node);
}

static int source_for(const Mender *mender, uint32_t node) {
  const Dominators *tree = mender->repair->after;
  if (dominates(tree, mender->home, node))
    return FROM_DEFINITION;
  const uint32_t *merges = mender->merges.items;
  int nearest = FROM_NOWHERE;
  for (int i = 0; i < (int)mender->merges.count; i++)
    if (dominates(tree, merges[i], node) &&
        (nearest < 0 || dominates(tree, merges[nearest], merges[i])))
      nearest = i;
  bool wanted = nearest >= 0 && is_wanted_in(mender, node) && is_wanted_in(mender, merges[nearest]);
  return wanted ? nearest : FROM_NOWHERE;
}

static void demand(Mender *mender, uint32_t node, int *pending, unsigned *pending_count) {
  int source = source_for(mender, node);
  if (source >= 0 && !mender->needs_phi[source]) {
    mender->needs_phi[source] = true;
    pending[(*pending_count)++] = source;
  }
}

// Fails when the phis would cost too much.
static bool plan_phis(Mender *mender) {
  const Routing *routing = mender->repair->routing;
  if (mender->merges.count > MAX_MERGES)
    return false;
  mender->range = live_range(mender->repair->before, routing->arena, mender->value);
  memset(mender->needs_phi, 0, sizeof mender->needs_phi);
  int pending[MAX_MERGES];
  unsigned pending_count = 0;
  vec_each(use, &mender->stranded)
    demand(mender, use->block, pending, &pending_count);
  for (uint64_t entries = 0; pending_count;) {
    Nodes links = graph_targets(&routing->incoming, mender->merges.items[pending[--pending_count]]);
    entries += links.count;
    if (entries > phi_entry_allowance(mender->stranded.count))
      return false;
    vec_each(link, &links)
      demand(mender, routing->links.items[*link].from, pending, &pending_count);
  }
  return true;
}

static LLVMValueRef value_in(const Mender *mender, uint32_t node) {
  int source = source_for(mender, node);
  if (source == FROM_NOWHERE)
    return LLVMGetPoison(LLVMTypeOf(mender->value));
  return source == FROM_DEFINITION ? mender->value : mender->phis[source];
}

static void mend_with_phis(Mender *mender) {
  const Routing *routing = mender->repair->routing;
  for (uint32_t i = 0; i < mender->merges.count; i++)
    if (mender->needs_phi[i])
      mender->phis[i] = add_phi(routing, mender->merges.items[i], LLVMTypeOf(mender->value));
  for (uint32_t i = 0; i < mender->merges.count; i++) {
    Nodes links = graph_targets(&routing->incoming, mender->merges.items[i]);
    for (uint32_t j = 0; mender->needs_phi[i] && j < links.count; j++)
      add_phi_entry(routing, mender->phis[i], links.items[j],
                    value_in(mender, routing->links.items[links.items[j]].from));
  }
  vec_each(use, &mender->stranded)
    llvm_set_use(use->use, value_in(mender, use->block));
}

static LLVMValueRef first_after_phis(const Mender *mender, uint32_t block) {
  if (!mender->after_phis[block])
    mender->after_phis[block] = after_phis(mender->repair->first_original[block]);
  return mender->after_phis[block];
}

// One load serves a block, so that the order of the uses leaves no trace.
static void mend_with_slot(const Mender *mender) {
  const Routing *routing = mender->repair->routing;
  LLVMBuilderRef builder = routing->unit->builder;
  LLVMValueRef value = mender->value;
  LLVMValueRef slot = add_alloca(routing->unit, routing->function, LLVMTypeOf(value));
  LLVMPositionBuilderBefore(builder, LLVMIsAPHINode(value) ? first_after_phis(mender, mender->home)
                                                           : LLVMGetNextInstruction(value));
  LLVMBuildStore(builder, value, slot);
  vec_each(use, &mender->stranded) {
    LLVMValueRef first = first_after_phis(mender, use->block);
    LLVMValueRef load = LLVMGetPreviousInstruction(first);
    if (!load || !LLVMIsALoadInst(load) || LLVMGetOperand(load, 0) != slot) {
      LLVMPositionBuilderBefore(builder, first);
      load = LLVMBuildLoad2(builder, LLVMTypeOf(value), slot, "");
    }
    llvm_set_use(use->use, load);
  }
}

static void find_stranded_uses(Mender *mender) {
  const Repair *repair = mender->repair;
  LLVMBasicBlockRef home = repair->routing->cfg->blocks[mender->home];
  mender->stranded.count = 0;
  each_use(use, mender->value) {
    LLVMBasicBlockRef block = llvm_block_of_use(use);
    uint32_t node = block == home ? mender->home : node_of(repair, block);
    if (!dominates(repair->after, mender->home, node))
      vec_push(repair->routing->arena, &mender->stranded, (Use){use, node});
  }
}

static void mend_block(Mender *mender, uint32_t block) {
  const Repair *repair = mender->repair;
  mender->home = block;
  mender->merges = (Nodes){0};
  for (mender->value = repair->first_original[block]; mender->value;
       mender->value = LLVMGetNextInstruction(mender->value)) {
    find_stranded_uses(mender);
    if (!mender->stranded.count)
      continue;
    if (!mender->frontiers)
      mender->frontiers =
          index_frontiers(repair->routing->arena, &repair->successors, repair->after);
    if (!mender->merges.count)
      mender->merges = merge_set(mender->frontiers, block, 0, MAX_MERGES);
    if (plan_phis(mender))
      mend_with_phis(mender);
    else
      mend_with_slot(mender);
  }
}

void repair_values(const Repair *repair) {
  Arena *arena = repair->routing->arena;
  uint32_t count = repair->routing->cfg->count;
  const Dominators *after = repair->after;
  Mender mender = {.repair = repair, .after_phis = arena_array(arena, LLVMValueRef, count)};
  // Of the blocks that each one used to dominate, the first and last in the new tree's preorder.
  uint32_t *first = arena_array(arena, uint32_t, count);
  uint32_t *last = arena_array(arena, uint32_t, count);
  for (uint32_t block = 0; block < count; block++)
    first[block] = last[block] = block;
  for (uint32_t block = count - 1; block > 0; block--) {
    if (!dominates(after, block, first[block]) || !dominates(after, block, last[block]))
      mend_block(&mender, block);
    uint32_t parent = repair->before->tree->parent[block];
    if (after->order[first[block]] < after->order[first[parent]])
      first[parent] = first[block];
    if (after->order[last[block]] > after->order[last[parent]])
      last[parent] = last[block];
  }
}
