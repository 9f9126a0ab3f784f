#include "lowering/rounds/rounds.h"

#include "analysis/builtin_operands.h"
#include "lowering/build/flow.h"
#include "lowering/groups/work_group.h"
#include "lowering/quirks/shared_variables.h"

// QUIRK_CONSTANT_PHIS. A volatile variable does not become a phi. PoCL would still give all
// work-items one copy of it if it held only constants, so it starts with an id that nothing reads.
Place add_place_variable(Unit *unit, LLVMValueRef kernel) {
  bool is_volatile = target_has_quirk(&unit->target, QUIRK_CONSTANT_PHIS);
  Place place = {add_alloca(unit, kernel, unit->i32), sizeof(uint32_t), is_volatile};
  if (is_volatile) {
    build_after_allocas(unit, kernel);
    build_store(unit, build_local_index(unit), place);
  }
  return place;
}

LLVMBasicBlockRef add_round_block(const Rounds *rounds, const char *name) {
  return LLVMAppendBasicBlockInContext(rounds->unit->llvm, rounds->kernel, name);
}

static void go_to_meet(const Rounds *rounds, int64_t number) {
  build_store(rounds->unit, const_integer(rounds->unit->i32, number), rounds->place);
  LLVMBuildBr(rounds->unit->builder, rounds->meet);
}

Rounds open_rounds(Unit *unit, LLVMValueRef start, int64_t finished) {
  Rounds rounds = {unit, .kernel = function_of(start)};
  keep_variables_private(unit, start);
  rounds.place = add_place_variable(unit, rounds.kernel);
  Values returns = returns_of(unit, rounds.kernel);
  rounds.resume = add_round_block(&rounds, "resume");
  rounds.meet = add_round_block(&rounds, "meet");
  vec_each(ret, &returns) {
    build_before(unit, *ret);
    go_to_meet(&rounds, finished);
    LLVMInstructionEraseFromParent(*ret);
  }
  return rounds;
}

void resume_at(const Rounds *rounds, int64_t number, LLVMValueRef rest) {
  LLVMAddCase(rounds->choice, const_integer(rounds->unit->i32, number),
              LLVMGetInstructionParent(rest));
}

void pause_before(const Rounds *rounds, int64_t number, LLVMValueRef instruction) {
  build_before(rounds->unit, instruction);
  open_gap(rounds->unit, instruction);
  go_to_meet(rounds, number);
  resume_at(rounds, number, instruction);
}

Fence widest_fence(Unit *unit, Values barriers) {
  Fence widest = {SpvScopeWorkgroup, SpvMemorySemanticsWorkgroupMemoryMask};
  vec_each(call, &barriers) {
    Barrier fence = barrier_of(*call, callee_of_call(unit, *call));
    widest.scope = fence.memory < widest.scope ? fence.memory : widest.scope;
    widest.storage |= fence.storage;
  }
  return widest;
}

void build_widest_barrier(Unit *unit, Values barriers) {
  Fence fence = widest_fence(unit, barriers);
  build_work_group_barrier(unit, fence.scope, fence.storage);
}
