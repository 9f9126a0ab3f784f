#include "analysis/liveness.h"

#include "utils/llvm/extras.h"
#include "utils/sorted.h"

LiveRange live_range(const Liveness *liveness, Arena *arena, LLVMValueRef value) {
  LiveRange range = {0};
  if (LLVMIsAInstruction(value))
    range.home = cfg_number(liveness->cfg, LLVMGetInstructionParent(value));
  each_use(use, value) {
    uint32_t block = cfg_number(liveness->cfg, llvm_block_of_use(use));
    if (block != NO_BLOCK && block != range.home)
      vec_push(arena, &range.uses, liveness->tree->order[block]);
  }
  sort_indices(&range.uses);
  return range;
}

static bool dominates_a_use(const Dominators *tree, const LiveRange *range, uint32_t block) {
  uint32_t next = count_below(range->uses.items, range->uses.count, tree->order[block]);
  return next < range->uses.count &&
         range->uses.items[next] - tree->order[block] < tree->size[block];
}

// Below the definition, a block reaches just what it, or a member of its merge set, dominates.
bool is_live_in(const Liveness *liveness, const LiveRange *range, uint32_t block) {
  if (!range->uses.count || !strictly_dominates(liveness->tree, range->home, block))
    return false;
  if (dominates_a_use(liveness->tree, range, block))
    return true;
  Nodes merges = merge_set(liveness->frontiers, block, range->home, UINT32_MAX);
  vec_each(merge, &merges)
    if (dominates_a_use(liveness->tree, range, *merge))
      return true;
  return false;
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  Liveness liveness = {cfg_of(unit, function), dominators_of(unit, function),
                       frontiers_of(unit, function)};
  return arena_copy(arena, &liveness, sizeof liveness);
}

static void print_value(Unit *unit, const Liveness *liveness, LLVMValueRef value, FILE *out) {
  LiveRange range = live_range(liveness, &unit->scratch, value);
  if (!range.uses.count)
    return;
  fprintf(out, "  %s is live into", operand_text(&unit->scratch, value));
  for (uint32_t block = range.home; block < liveness->cfg->count; block++)
    if (is_live_in(liveness, &range, block)) {
      fputc(' ', out);
      cfg_print_block(liveness->cfg, block, out);
    }
  fputc('\n', out);
}

static void print(Unit *unit, const void *result, FILE *out) {
  const Liveness *liveness = result;
  LLVMValueRef function = LLVMGetBasicBlockParent(liveness->cfg->blocks[0]);
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    print_value(unit, liveness, LLVMGetParam(function, i), out);
  for (uint32_t block = 0; block < liveness->cfg->count; block++)
    each_instruction(instruction, liveness->cfg->blocks[block])
      print_value(unit, liveness, instruction, out);
}

const Analysis liveness_analysis = {.name = "liveness",
                                    .reads = ASPECT_BLOCKS | ASPECT_INSTRUCTIONS,
                                    .compute = compute,
                                    .print = print};
