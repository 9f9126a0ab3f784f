// One of PTX's operations with a mask of members waits until all of them that have not exited have
// executed one "with the same qualifiers and same membermask value" (PTX ISA, "shfl.sync", and
// likewise vote.sync, match.sync, redux.sync and bar.warp.sync). From sm_70 on, that need not be
// the same instruction:
//
//   if (lane < 16) x = __shfl_xor_sync(~0, a, 16); else y = __shfl_xor_sync(~0, b, 16);
//
// Call the two a pair, and their lanes partners. Sub-groups have no such thing, but a schedule can:
// each lane also publishes the kind and the mask of its operation, and those whose members all show
// the same go on together. Operations of one kind make the same exchanges in the same order.
#include "analysis/origin.h"
#include "lowering/build/calls.h"
#include "lowering/build/flow.h"
#include "lowering/groups/sizes/emulation.h"
#include "lowering/rounds/rounds.h"
#include "utils/llvm/extras.h"

static const char kind_slots[] = "sprig.lanes.kind", member_slots[] = "sprig.lanes.members";

bool is_members_mark(Unit *unit, LLVMValueRef instruction) {
  (void)unit;
  return LLVMIsACallInst(instruction) && LLVMIsAFunction(LLVMGetCalledValue(instruction)) &&
         strcmp(name_of(LLVMGetCalledValue(instruction)), MEMBERS_MARK) == 0;
}

bool remove_members_marks(Unit *unit) {
  LLVMValueRef mark = LLVMGetNamedFunction(unit->module, MEMBERS_MARK);
  if (!mark)
    return false;
  Values calls = calls_of(unit, mark);
  vec_each(call, &calls)
    LLVMInstructionEraseFromParent(*call);
  return true;
}

static void set_members(const Emulation *e, LLVMValueRef kind, LLVMValueRef members) {
  build_store(e->unit, kind, e->kind);
  build_store(e->unit, members, e->members);
}

void record_members(Emulation *e) {
  Unit *unit = e->unit;
  if (e->has_pairs) {
    // Like a place, these may hold only constants and yet differ between lanes.
    e->kind = add_place_variable(unit, e->kernel);
    e->members = add_place_variable(unit, e->kernel);
    build_before(unit, LLVMGetNextInstruction(e->count));
    set_members(e, LLVMConstNull(unit->i32), LLVMConstNull(unit->i32));
  }
  each_block(block, e->kernel)
    each_instruction_safe(mark, block) {
      if (!is_members_mark(unit, mark))
        continue;
      build_before(unit, mark);
      if (e->has_pairs)
        set_members(e, operand(mark, 0), operand(mark, 1));
      LLVMInstructionEraseFromParent(mark);
    }
}

static LLVMValueRef get(const Emulation *e, Place variable) {
  return build_load(e->unit, e->unit->i32, variable);
}

LLVMValueRef has_members(const Emulation *e) {
  return build_icmp_to(e->unit, LLVMIntNE, get(e, e->kind), 0);
}

// Non-zero while some lanes of the warp have their partners. Several lanes store to it at once.
static LLVMValueRef flag_of_warp(const Emulation *e) {
  Unit *unit = e->unit;
  enum { WARPS = EXCHANGE_SLOTS / WORD_BITS };
  LLVMValueRef flags = local_array(unit, "sprig.lanes.paired", unit->i32, WARPS);
  LLVMValueRef warp = build_op_by(unit, LLVMUDiv, e->position, WORD_BITS);
  return llvm_build_gep(unit->builder, unit->i32, flags,
                        ARGUMENTS(build_op_by(unit, LLVMAnd, warp, WARPS - 1)));
}

static void set_flag(const Emulation *e, bool value) {
  LLVMSetOrdering(
      LLVMBuildStore(e->unit->builder, const_integer(e->unit->i32, value), flag_of_warp(e)),
      LLVMAtomicOrderingMonotonic);
}

void publish_members(const Emulation *e) {
  Unit *unit = e->unit;
  LLVMValueRef kind = get(e, e->kind), members = get(e, e->members);
  LLVMBuildStore(unit->builder, kind, exchange_slot(unit, kind_slots, e->position));
  LLVMBuildStore(unit->builder, members, exchange_slot(unit, member_slots, e->position));
  set_flag(e, false);
}

// The lanes whose slot holds `value`.
static Mask lanes_showing(const Emulation *e, const char *slots, LLVMValueRef value) {
  Unit *unit = e->unit;
  LLVMValueRef start = build_op(unit, LLVMSub, e->position, e->lane);
  Mask lanes = empty_mask(e);
  for (int64_t lane = 0; lane < e->size; lane++) {
    LLVMValueRef slot = exchange_slot(unit, slots, build_op_by(unit, LLVMAdd, start, lane));
    LLVMValueRef shown = LLVMBuildLoad2(unit->builder, unit->i32, slot, "");
    add_lane_if(e, &lanes, lane, build_icmp(unit, LLVMIntEQ, shown, value));
  }
  return lanes;
}

LLVMValueRef find_partners(const Emulation *e, LLVMValueRef is_my_turn, Mask unfinished) {
  Unit *unit = e->unit;
  LLVMValueRef members = get(e, e->members);
  Mask alike = lanes_showing(e, kind_slots, get(e, e->kind));
  alike = common_lanes(e, alike, lanes_showing(e, member_slots, members));
  LLVMValueRef awaited = build_op(unit, LLVMAnd, members, unfinished.words[0]);
  LLVMValueRef present = build_op(unit, LLVMAnd, awaited, alike.words[0]);
  LLVMValueRef waits = build_op(unit, LLVMAnd, is_my_turn, has_members(e));
  LLVMValueRef is_paired =
      build_op(unit, LLVMAnd, waits, build_icmp(unit, LLVMIntEQ, present, awaited));
  LLVMBasicBlockRef end = begin_if(unit, is_paired);
  set_flag(e, true);
  if (e->active[0])
    LLVMBuildStore(unit->builder, present, e->active[0]);
  LLVMBuildBr(unit->builder, end);
  LLVMPositionBuilderAtEnd(unit->builder, end);
  return is_paired;
}

LLVMValueRef warp_has_partners(const Emulation *e) {
  LLVMValueRef flag = LLVMBuildLoad2(e->unit->builder, e->unit->i32, flag_of_warp(e), "");
  return build_icmp_to(e->unit, LLVMIntNE, flag, 0);
}
