#include "lowering/vulkan/flow/arrangement.h"

#include "lowering/build/edit.h"
#include "utils/llvm/extras.h"

static LLVMBasicBlockRef bottom_of(const Arrangement *arrangement, uint32_t node) {
  return arrangement->routing->nodes.items[node].block;
}

static bool is_split(const Arrangement *arrangement, uint32_t node) {
  return arrangement->tops[node] != bottom_of(arrangement, node);
}

void split_header(const Arrangement *arrangement, uint32_t header) {
  LLVMBasicBlockRef *top = &arrangement->tops[header];
  if (!is_split(arrangement, header))
    *top = llvm_split_block_before(after_phis(LLVMGetFirstInstruction(*top)));
}

Arrangement arrange(const Routing *routing, Layout layout) {
  Arrangement arrangement = {routing, layout, arena_array(routing->arena, uint32_t, layout.count),
                             arena_array(routing->arena, LLVMBasicBlockRef, layout.count)};
  for (uint32_t place = 0; place < layout.count; place++) {
    const Placed *placed = &layout.items[place];
    arrangement.places[placed->node] = place;
    arrangement.tops[placed->node] = bottom_of(&arrangement, placed->node);
    if (place)
      LLVMMoveBasicBlockAfter(arrangement.tops[placed->node],
                              bottom_of(&arrangement, placed[-1].node));
    // A block holds one merge instruction.
    if (placed->loop_merge != NO_BLOCK && placed->selection_merge != NO_BLOCK)
      split_header(&arrangement, placed->node);
  }
  return arrangement;
}

Regions *list_regions(const Arrangement *arrangement) {
  Arena *arena = &arrangement->routing->unit->arena;
  const LLVMBasicBlockRef *tops = arrangement->tops;
  Regions *regions = arena_new(arena, Regions);
  vec_each(placed, &arrangement->layout) {
    vec_push(arena, regions, (Region){.block = tops[placed->node]});
    if (placed->loop_merge != NO_BLOCK) {
      vec_last(regions).merge = tops[placed->loop_merge];
      vec_last(regions).continue_target = bottom_of(arrangement, placed->continue_target);
    }
    if (is_split(arrangement, placed->node))
      vec_push(arena, regions, (Region){.block = bottom_of(arrangement, placed->node)});
    if (placed->selection_merge != NO_BLOCK)
      vec_last(regions).merge = tops[placed->selection_merge];
  }
  return regions;
}
