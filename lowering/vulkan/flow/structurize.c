// Tames a function's cycles, lays it out as constructs, and records those for emission.
#include "analysis/regions.h"
#include "lowering/edit.h"
#include "lowering/vulkan/flow/cycles.h"
#include "lowering/vulkan/flow/layout.h"
#include "lowering/vulkan/flow/passes.h"
#include "utils/llvm_extras.h"

// A block holds one merge instruction, so a loop's header that also heads a selection is split.
static bool is_split(const Placed *placed) {
  return placed->loop_merge != NO_BLOCK && placed->selection_merge != NO_BLOCK;
}

static const uint32_t *find_positions(const Routing *routing, const Layout *layout) {
  uint32_t *positions = arena_array(routing->arena, uint32_t, routing->nodes.count);
  uint32_t next = 0;
  vec_each(placed, layout) {
    positions[placed->node] = next;
    next += 1 + is_split(placed);
  }
  return positions;
}

static void mark(Unit *unit, LLVMBasicBlockRef block, unsigned kind, const uint32_t *distances,
                 unsigned count) {
  LLVMMetadataRef operands[2];
  for (unsigned i = 0; i < count; i++)
    operands[i] = LLVMValueAsMetadata(LLVMConstInt(unit->i32, distances[i], false));
  LLVMSetMetadata(
      LLVMGetBasicBlockTerminator(block), kind,
      count ? LLVMMetadataAsValue(unit->llvm, LLVMMDNodeInContext2(unit->llvm, operands, count))
            : NULL);
}

static void record_layout(const Routing *routing, const Layout *layout) {
  Unit *unit = routing->unit;
  unsigned kind = LLVMGetMDKindIDInContext(unit->llvm, MERGE_METADATA, strlen(MERGE_METADATA));
  const uint32_t *positions = find_positions(routing, layout);
  LLVMBasicBlockRef previous = NULL;
  vec_each(placed, layout) {
    LLVMBasicBlockRef block = routing->nodes.items[placed->node].block;
    if (previous)
      LLVMMoveBasicBlockAfter(block, previous);
    previous = block;
    uint32_t here = positions[placed->node];
    bool selects = placed->selection_merge != NO_BLOCK;
    uint32_t distance = selects ? positions[placed->selection_merge] - here - is_split(placed) : 0;
    mark(unit, block, kind, &distance, selects);
    if (placed->loop_merge == NO_BLOCK)
      continue;
    if (selects)
      block = llvm_split_block_before(after_phis(LLVMGetFirstInstruction(block)));
    mark(unit, block, kind,
         (uint32_t[]){positions[placed->loop_merge] - here,
                      positions[placed->continue_target] - here},
         2);
  }
}

static PassStatus structurize(Unit *unit, LLVMValueRef function) {
  if (LLVMGetFirstBasicBlock(function) == LLVMGetLastBasicBlock(function))
    return PASS_UNCHANGED;
  delete_unreachable_blocks(unit, function);
  if (tame_cycles(unit, function))
    analysis_invalidate(unit, function, ASPECT_SYMBOLS);
  Routing routing = routing_start(unit, function);
  Layout layout = lay_out(&routing);
  routing_apply(&routing);
  record_layout(&routing, &layout);
  return PASS_CHANGED;
}

const Pass structurize_pass = {
    .name = "structurize", .keeps = ASPECT_SYMBOLS, .on_function = structurize};
