// Tames a function's cycles, lays it out as constructs, and records those for emission.
#include "lowering/build/edit.h"
#include "lowering/vulkan/flow/arrangement.h"
#include "lowering/vulkan/flow/cycles.h"
#include "lowering/vulkan/flow/limits.h"
#include "lowering/vulkan/passes.h"
#include "utils/llvm/extras.h"

static bool join_many_returns(Unit *unit, LLVMValueRef function) {
  Blocks returning = {0};
  each_block(block, function)
    if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block)))
      vec_push(&unit->scratch, &returning, block);
  if (returning.count <= MAX_RETURNS)
    return false;
  LLVMBasicBlockRef exit = LLVMAppendBasicBlockInContext(unit->llvm, function, "flow");
  LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  LLVMPositionBuilderAtEnd(unit->builder, exit);
  LLVMValueRef result = is_void(type) ? NULL : LLVMBuildPhi(unit->builder, type, "");
  LLVMBuildRet(unit->builder, result);
  vec_each(block, &returning) {
    LLVMValueRef old = LLVMGetBasicBlockTerminator(*block);
    if (result)
      LLVMAddIncoming(result, (LLVMValueRef[]){LLVMGetOperand(old, 0)}, block, 1);
    build_before(unit, old);
    LLVMBuildBr(unit->builder, exit);
    LLVMInstructionEraseFromParent(old);
  }
  return true;
}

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

static Arrangement arrange(const Routing *routing, Layout layout) {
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

static Regions *list_regions(const Arrangement *arrangement) {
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

static PassStatus structurize(Unit *unit, LLVMValueRef function) {
  if (LLVMGetFirstBasicBlock(function) == LLVMGetLastBasicBlock(function))
    return PASS_UNCHANGED;
  delete_unreachable_blocks(unit, function);
  if (join_many_returns(unit, function))
    analysis_invalidate(unit, function, ASPECT_SYMBOLS);
  if (tame_cycles(unit, function))
    analysis_invalidate(unit, function, ASPECT_SYMBOLS);
  Routing routing = routing_start(unit, function);
  Layout layout = lay_out(&routing);
  routing_apply(&routing);
  Arrangement arrangement = arrange(&routing, layout);
  latch_loop_results(&arrangement);
  map_put(&unit->arena, &unit->regions, function, list_regions(&arrangement));
  return PASS_CHANGED;
}

const Pass structurize_pass = {
    .name = "structurize", .keeps = ASPECT_SYMBOLS, .on_function = structurize};
