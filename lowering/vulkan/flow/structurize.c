// Makes a function's cycles natural loops, lays it out as constructs, and records those.
#include "lowering/build/edit.h"
#include "lowering/build/flow.h"
#include "lowering/quirks/loop_results.h"
#include "lowering/vulkan/flow/arrangement.h"
#include "lowering/vulkan/flow/cycles.h"
#include "lowering/vulkan/flow/limits.h"
#include "lowering/vulkan/passes.h"
#include "utils/llvm/extras.h"
#include "utils/llvm/metadata.h"

static bool join_many_returns(Unit *unit, LLVMValueRef function) {
  Values returns = returns_of(unit, function);
  if (returns.count <= nesting_limits(unit).returns)
    return false;
  LLVMBasicBlockRef exit = LLVMAppendBasicBlockInContext(unit->llvm, function, "flow");
  LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  LLVMPositionBuilderAtEnd(unit->builder, exit);
  LLVMValueRef result = is_void(type) ? NULL : LLVMBuildPhi(unit->builder, type, "");
  LLVMBuildRet(unit->builder, result);
  vec_each(each, &returns) {
    LLVMValueRef old = *each;
    LLVMBasicBlockRef block = LLVMGetInstructionParent(old);
    if (result)
      LLVMAddIncoming(result, (LLVMValueRef[]){LLVMGetOperand(old, 0)}, &block, 1);
    build_before(unit, old);
    LLVMBuildBr(unit->builder, exit);
    LLVMInstructionEraseFromParent(old);
  }
  return true;
}

static const char LOOP_HINTS[] = "llvm.loop";

static LLVMValueRef terminator_of(const Routing *routing, uint32_t node) {
  return LLVMGetBasicBlockTerminator(routing->nodes.items[node].block);
}

static Map hints_by_header(const Routing *routing) {
  Map hints = {0};
  vec_each(link, &routing->links)
    if (link->to <= link->from && LLVMHasMetadata(terminator_of(routing, link->from)))
      map_put(routing->arena, &hints, routing->cfg->blocks[link->to],
              llvm_get_metadata(terminator_of(routing, link->from), LOOP_HINTS));
  return hints;
}

// A loop's hints belong on its back edge, which may now leave a junction.
static void restore_hints(const Routing *routing, const Layout *layout, const Map *hints) {
  vec_each(placed, layout) {
    LLVMValueRef node = map_get(hints, routing->nodes.items[placed->node].block);
    if (node && placed->loop_merge != NO_BLOCK)
      set_metadata(terminator_of(routing, placed->continue_target), LOOP_HINTS,
                   LLVMValueAsMetadata(node));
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
  Map hints = hints_by_header(&routing);
  Layout layout = lay_out(&routing);
  routing_apply(&routing);
  restore_hints(&routing, &layout, &hints);
  Arrangement arrangement = arrange(&routing, layout);
  bool has_exits = has_flow_quirk(unit, QUIRK_LOOP_RESULTS) && latch_loop_results(&arrangement);
  map_put(&unit->arena, &unit->records.regions, function, list_regions(&arrangement));
  if (has_exits)
    analysis_invalidate(unit, function, ASPECT_NONE);
  return PASS_CHANGED;
}

const Pass structurize_pass = {
    .name = "structurize", .keeps = ASPECT_SYMBOLS, .on_function = structurize};
