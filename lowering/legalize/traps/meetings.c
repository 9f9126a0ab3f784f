// Every work-item of a group must execute the same dynamic instance of a barrier (SPIR-V,
// OpControlBarrier), even one that has trapped. So the kernel runs in rounds (lowering/rounds/):
//
//   resume: switch (place), to the start or to what followed a barrier, or if FINISHED to meet
//   ...     the old body; a barrier sets place and goes to meet, and so does a return
//   meet:   if (place != FINISHED) latest = round + 1
//           barrier
//           if (latest != round++) goto resume
//
// `latest` is in local memory. All agree on the test: if some work-item stored to it in this round,
// it holds round + 1, or round + 2 from one that is ahead; if none did, none ever will.
//
// OpenCL asks the same of a sub-group's barriers and collectives. Those have the highest places,
// and `meet` begins by running the one at which the rest of the sub-group waits, if any.
#include "analysis/builtin_operands.h"
#include "analysis/matrices.h"
#include "lowering/build/flow.h"
#include "lowering/build/values.h"
#include "lowering/build/variables.h"
#include "lowering/groups/work_group.h"
#include "lowering/legalize/traps/traps.h"
#include "utils/llvm/extras.h"

enum { FINISHED, START }; // places; those after the barriers follow

typedef struct Meetings {
  Unit *unit;
  Rounds rounds;
  LLVMValueRef round, latest; // NULL if the work-group has no barrier
  uint32_t last_place;
} Meetings;

static LLVMValueRef make_relaxed(Unit *unit, LLVMValueRef access) {
  return make_atomic(unit, access, LLVMAtomicOrderingMonotonic);
}

static void continue_in(const Meetings *m, LLVMBasicBlockRef block) {
  LLVMPositionBuilderAtEnd(m->unit->builder, block);
}

static LLVMValueRef build_place(const Meetings *m) {
  return build_load(m->unit, m->unit->i32, m->rounds.place);
}

static void build_entry(Meetings *m, LLVMValueRef start) {
  Unit *unit = m->unit;
  continue_in(m, m->rounds.resume);
  m->rounds.choice = LLVMBuildSwitch(unit->builder, build_place(m), m->rounds.meet, 0);
  open_gap(unit, start);
  if (m->latest) {
    LLVMBuildStore(unit->builder, LLVMConstNull(unit->i32), m->round);
    make_relaxed(unit, LLVMBuildStore(unit->builder, LLVMConstNull(unit->i32), m->latest));
    build_work_group_barrier(unit, SpvScopeWorkgroup, SpvMemorySemanticsWorkgroupMemoryMask);
  }
  build_store(unit, const_integer(unit->i32, START), m->rounds.place);
  LLVMBuildBr(unit->builder, m->rounds.resume);
  resume_at(&m->rounds, START, start);
}

// Leaves the builder where the whole work-group has finished.
static void build_meeting(const Meetings *m, Fence fence) {
  Unit *unit = m->unit;
  LLVMBuilderRef builder = unit->builder;
  LLVMBasicBlockRef waits = add_round_block(&m->rounds, "waits"),
                    all = add_round_block(&m->rounds, "all");
  LLVMBasicBlockRef end = add_round_block(&m->rounds, "end");
  LLVMValueRef round = LLVMBuildLoad2(builder, unit->i32, m->round, "");
  LLVMValueRef next_round = build_op_by(unit, LLVMAdd, round, 1);
  LLVMBuildCondBr(builder, build_icmp_to(unit, LLVMIntNE, build_place(m), FINISHED), waits, all);
  continue_in(m, waits);
  make_relaxed(unit, LLVMBuildStore(builder, next_round, m->latest));
  LLVMBuildBr(builder, all);
  continue_in(m, all);
  build_work_group_barrier(unit, fence.scope, fence.storage);
  LLVMBuildStore(builder, next_round, m->round);
  LLVMValueRef seen = make_relaxed(unit, LLVMBuildLoad2(builder, unit->i32, m->latest, ""));
  LLVMBuildCondBr(builder, build_icmp(unit, LLVMIntNE, seen, round), m->rounds.resume, end);
  continue_in(m, end);
}

static LLVMValueRef build_sub_group_maximum(Unit *unit, LLVMValueRef value) {
  return build_named_call(unit, "__spirv_GroupUMax", LLVMTypeOf(value),
                          ARGUMENTS(const_integer(unit->i32, SpvScopeSubgroup),
                                    const_integer(unit->i32, SpvGroupOperationReduce), value));
}

// A work-item that has finished gives a value that changes nothing, or agrees on a broadcast's
// source.
static void stand_in_for_finished(const Meetings *m, LLVMValueRef call) {
  Unit *unit = m->unit;
  const Callee *callee = callee_of_call(unit, call);
  if (is_barrier(callee))
    return;
  const Combiner *combiner = combiner_for(callee->op);
  unsigned last = LLVMGetNumArgOperands(call) - 1;
  LLVMTypeRef type = LLVMTypeOf(operand(call, last));
  LLVMValueRef value = build_select(
      unit, build_icmp_to(unit, LLVMIntNE, build_place(m), FINISHED), operand(call, last),
      combiner ? const_identity(unit, combiner, type) : LLVMConstNull(type));
  if (!combiner)
    value = LLVMIsAConstant(operand(call, last)) ? operand(call, last)
                                                 : build_sub_group_maximum(unit, value);
  LLVMSetOperand(call, last, value);
}

// Leaves the builder where the sub-group has none of `operations` to run.
static void share_operations(Meetings *m, Values operations) {
  Unit *unit = m->unit;
  LLVMBasicBlockRef none = add_round_block(&m->rounds, "sub_group_done");
  LLVMValueRef choice =
      LLVMBuildSwitch(unit->builder, build_sub_group_maximum(unit, build_place(m)), none, 0);
  vec_each(call, &operations) {
    pause_before(&m->rounds, ++m->last_place, *call);
    LLVMBasicBlockRef together = add_round_block(&m->rounds, "together");
    LLVMAddCase(choice, const_integer(unit->i32, m->last_place), together);
    continue_in(m, together);
    stand_in_for_finished(m, *call);
    LLVMInstructionRemoveFromParent(*call);
    LLVMInsertIntoBuilder(unit->builder, *call);
    LLVMBuildBr(unit->builder, m->rounds.resume);
  }
  continue_in(m, none);
}

// What comes before the first pause or branch stays out of the loop.
static LLVMValueRef start_of(LLVMValueRef kernel, const Pauses *pauses) {
  LLVMValueRef start = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(kernel));
  while (start != pauses->first && LLVMGetNextInstruction(start))
    start = LLVMGetNextInstruction(start);
  return start;
}

static bool is_handle(LLVMValueRef value) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMTargetExtTypeKind &&
         !is_matrix(LLVMTypeOf(value));
}

// A shader's pointers are access chains, and an image or a sampler comes from a pure builtin.
static bool is_computed_again(Unit *unit, LLVMValueRef value) {
  if (!unit->target.physical)
    return is_pointer(LLVMTypeOf(value)) || is_handle(value);
  return is_handle(value) && LLVMIsACallInst(value) &&
         callee_of_call(unit, value)->form == FORM_SAMPLER;
}

void run_in_rounds(Unit *unit, LLVMValueRef kernel, const Pauses *pauses) {
  LLVMValueRef start = start_of(kernel, pauses);
  Meetings m = {unit, open_rounds(unit, start, FINISHED), .last_place = START};
  if (pauses->barriers.count) {
    m.round = add_alloca(unit, kernel, unit->i32);
    m.latest = add_internal_variable(unit, unit->i32, SPACE_LOCAL, "sprig.latest_round", NULL);
  }
  Fence fence = widest_fence(unit, pauses->barriers);
  build_entry(&m, start);
  vec_each(barrier, &pauses->barriers) {
    pause_before(&m.rounds, ++m.last_place, *barrier);
    LLVMInstructionEraseFromParent(*barrier);
  }
  continue_in(&m, m.rounds.meet);
  if (pauses->sub_group_operations.count)
    share_operations(&m, pauses->sub_group_operations);
  if (m.latest)
    build_meeting(&m, fence);
  LLVMBuildRetVoid(unit->builder);
  carry_values(unit, kernel, is_computed_again);
}
