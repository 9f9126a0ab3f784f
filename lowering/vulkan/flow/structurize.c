// Tames a function's cycles, lays it out as constructs, and records those for emission.
#include "analysis/regions.h"
#include "lowering/edit.h"
#include "lowering/vulkan/flow/arrangement.h"
#include "lowering/vulkan/flow/cycles.h"
#include "lowering/vulkan/flow/limits.h"
#include "lowering/vulkan/flow/passes.h"
#include "utils/llvm_extras.h"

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

static void record_constructs(const Arrangement *arrangement) {
  Unit *unit = arrangement->routing->unit;
  uint32_t *tops = arena_array(&unit->scratch, uint32_t, arrangement->layout.count);
  uint32_t *bottoms = arena_array(&unit->scratch, uint32_t, arrangement->layout.count);
  uint32_t position = 0;
  vec_each(placed, &arrangement->layout) {
    tops[placed->node] = position;
    position += is_split(arrangement, placed->node);
    bottoms[placed->node] = position++;
  }
  unsigned kind = LLVMGetMDKindIDInContext(unit->llvm, MERGE_METADATA, strlen(MERGE_METADATA));
  vec_each(placed, &arrangement->layout) {
    uint32_t node = placed->node;
    bool selects = placed->selection_merge != NO_BLOCK;
    uint32_t distance = selects ? tops[placed->selection_merge] - bottoms[node] : 0;
    mark(unit, bottom_of(arrangement, node), kind, &distance, selects);
    if (placed->loop_merge != NO_BLOCK)
      mark(unit, arrangement->tops[node], kind,
           (uint32_t[]){tops[placed->loop_merge] - tops[node],
                        bottoms[placed->continue_target] - tops[node]},
           2);
  }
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
  record_constructs(&arrangement);
  return PASS_CHANGED;
}

const Pass structurize_pass = {
    .name = "structurize", .keeps = ASPECT_SYMBOLS, .on_function = structurize};
