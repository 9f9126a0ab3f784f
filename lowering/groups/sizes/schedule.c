// An exchange needs a barrier, which the whole work-group must reach together (SPIR-V,
// OpControlBarrier). So the kernel runs in rounds (lowering/rounds/):
//
//   resume: switch (next), to the start or to what followed a pause, or else to meet
//   ...     the old body; a pause sets place and goes to meet, and so does a return
//   meet:   all publish their places and values, between barriers
//           next = place, for the lanes at the least place of their sub-group
//           if (any work-item has not finished) goto resume
//
// Places follow the flow, with each loop's together, so lanes that have parted wait for each other
// at the first pause that they share. A loop in which they may part also pauses at its header,
// whose place is the loop's last, so that no lane gets an iteration ahead. What needs the whole
// work-group has the highest places, and resumes when no sub-group has a pause of its own left.
#include "analysis/builtin_operands.h"
#include "analysis/loops.h"
#include "lowering/build/flow.h"
#include "lowering/groups/sizes/emulation.h"
#include "lowering/rounds/rounds.h"

enum { START = 0, FINISHED = -1 }; // places, which compare as unsigned

// What a work-item waits for. The work-group's `latest` is the greatest of 2 * round + this.
enum { WAITS_FOR_NOTHING, WAITS_FOR_WORK_GROUP, WAITS_FOR_SUB_GROUP };

static const char place_slots[] = "sprig.lanes.place";

typedef struct Schedule {
  Emulation *e;
  Unit *unit;
  // The instructions before which the kernel pauses. The place of each is its index + 1.
  Values pauses;
  uint32_t last_of_sub_group;
  Values barriers; // the pauses that `meet` stands for
  Rounds rounds;
  Place next;
  LLVMValueRef round, latest;
} Schedule;

// Finding the pauses.

typedef struct Span {
  Values pauses;      // of the block
  uint32_t in_loop;   // for a header: how many pauses its loop has
  uint32_t next;      // for a header: the first of the loop's indices that is still free
  bool keeps_in_step; // for a header: it pauses
} Span;

// Inner loops come later, so going backwards completes each before the one around it.
static Span *measure_spans(Schedule *s, const Cfg *cfg, const Loops *loops) {
  Span *spans = arena_array(&s->unit->scratch, Span, cfg->count);
  for (uint32_t block = cfg->count; block--;) {
    Span *span = &spans[block];
    each_instruction(call, cfg->blocks[block])
      if (is_sub_group_barrier(s->unit, call))
        vec_push(&s->unit->scratch, &span->pauses, call);
    span->keeps_in_step |=
        span->pauses.count && map_get_number(&s->e->divergent, cfg->blocks[block]);
    bool is_header = is_loop_header(loops, block);
    span->in_loop += span->pauses.count + (is_header && span->keeps_in_step);
    uint32_t around = is_header ? loops->outer[block] : loops->innermost[block];
    if (around == NO_BLOCK) {
      s->last_of_sub_group += span->in_loop;
    } else {
      spans[around].in_loop += span->in_loop;
      spans[around].keeps_in_step |= span->keeps_in_step;
    }
  }
  return spans;
}

// An instruction that does nothing, after the phis, since the block's first may be a pause itself.
static LLVMValueRef mark_header(Unit *unit, LLVMBasicBlockRef header) {
  build_before(unit, after_phis(LLVMGetFirstInstruction(header)));
  return LLVMBuildFreeze(unit->builder, LLVMConstNull(unit->i32), "");
}

static void order_sub_group_pauses(Schedule *s) {
  const Cfg *cfg = cfg_of(s->unit, s->e->kernel);
  const Loops *loops = loops_of(s->unit, s->e->kernel);
  Span *spans = measure_spans(s, cfg, loops);
  s->pauses = new_values(s->unit, s->last_of_sub_group);
  uint32_t outside = 0;
  for (uint32_t block = 0; block < cfg->count; block++) {
    Span *span = &spans[block];
    bool is_header = is_loop_header(loops, block);
    uint32_t around = is_header ? loops->outer[block] : loops->innermost[block];
    uint32_t *next = around == NO_BLOCK ? &outside : &spans[around].next;
    span->next = *next;
    *next += span->in_loop;
    vec_each(pause, &span->pauses)
      s->pauses.items[span->next++] = *pause;
    if (is_header && span->keeps_in_step)
      s->pauses.items[*next - 1] = mark_header(s->unit, cfg->blocks[block]);
  }
}

static void add_work_group_pauses(Schedule *s) {
  Unit *unit = s->unit;
  each_block(block, s->e->kernel)
    each_instruction(call, block) {
      if (!LLVMIsACallInst(call) || !(is_barrier(callee_of_call(unit, call)) ||
                                      map_get_number(s->e->waiting, LLVMGetCalledValue(call))))
        continue;
      if (is_barrier(callee_of_call(unit, call)))
        vec_push(&unit->scratch, &s->barriers, call);
      if (!is_sub_group_barrier(unit, call))
        vec_push(&unit->scratch, &s->pauses, call);
    }
}

// Building the loop.

static LLVMValueRef word(const Schedule *s, int64_t value) {
  return const_integer(s->unit->i32, value);
}

static LLVMValueRef get(const Schedule *s, LLVMValueRef variable) {
  return LLVMBuildLoad2(s->unit->builder, s->unit->i32, variable, "");
}

static void set(const Schedule *s, LLVMValueRef variable, LLVMValueRef value) {
  LLVMBuildStore(s->unit->builder, value, variable);
}

// Slots hold FINISHED between meetings, so that a work-item that has trapped holds up no other.
static void clear_place_if(const Schedule *s, LLVMValueRef condition) {
  LLVMBasicBlockRef end = begin_if(s->unit, condition);
  set(s, exchange_slot(s->unit, place_slots, s->e->position), word(s, FINISHED));
  end_if(s->unit, end);
}

static void publish(const Schedule *s, LLVMValueRef is_my_turn, LLVMValueRef place) {
  const Emulation *e = s->e;
  LLVMBasicBlockRef end = begin_if(s->unit, is_my_turn);
  set(s, exchange_slot(s->unit, place_slots, e->position), place);
  for (unsigned i = 0; i < COUNT_OF(e->offered) && e->offered[i]; i++) {
    LLVMValueRef value = get(s, e->offered[i]);
    set(s, exchange_slot(s->unit, value_slots[i], e->position), value);
  }
  if (e->has_pairs)
    publish_members(e);
  end_if(s->unit, end);
}

// What a lane publishes as its place. One that waits for members lets all other lanes of its warp
// go first, so that they can come. If they never do, it goes on with those at its own place.
static LLVMValueRef rank_of(const Schedule *s, LLVMValueRef place) {
  Unit *unit = s->unit;
  if (!s->e->has_pairs)
    return place;
  LLVMValueRef is_late = build_op(unit, LLVMOr, has_members(s->e),
                                  build_icmp_to(unit, LLVMIntSGT, place, s->last_of_sub_group));
  return build_select(unit, is_late, build_op_by(unit, LLVMAdd, place, s->last_of_sub_group),
                      place);
}

// Records which lanes are at this one's place, and returns whether none is at an earlier one.
// With pairs, it adds the lanes that have not finished to `unfinished`.
static LLVMValueRef compare_places(const Schedule *s, LLVMValueRef own, Mask *unfinished) {
  Unit *unit = s->unit;
  const Emulation *e = s->e;
  LLVMValueRef start = build_op(unit, LLVMSub, e->position, e->lane), least = own;
  Mask same = empty_mask(e);
  for (int64_t lane = 0; lane < e->size; lane++) {
    LLVMValueRef slot = exchange_slot(unit, place_slots, build_op_by(unit, LLVMAdd, start, lane));
    LLVMValueRef exists = build_icmp_to(unit, LLVMIntUGT, e->count, lane);
    LLVMValueRef place = build_select(unit, exists, get(s, slot), word(s, FINISHED));
    least = build_binary(unit, "llvm.umin", least, place);
    add_lane_if(e, &same, lane, build_icmp(unit, LLVMIntEQ, place, own));
    if (e->has_pairs)
      add_lane_if(e, unfinished, lane, build_icmp_to(unit, LLVMIntNE, place, FINISHED));
  }
  for (unsigned i = 0; i < MASK_WORDS && e->active[i]; i++)
    set(s, e->active[i], same.words[i]);
  return build_icmp(unit, LLVMIntEQ, least, own);
}

// Returns what the work-group waits for.
static LLVMValueRef agree(const Schedule *s, LLVMValueRef round, LLVMValueRef waits_for) {
  Unit *unit = s->unit;
  LLVMValueRef base = build_op_by(unit, LLVMShl, round, 1);
  LLVMBuildAtomicRMW(unit->builder, LLVMAtomicRMWBinOpUMax, s->latest,
                     build_op(unit, LLVMAdd, base, waits_for), LLVMAtomicOrderingMonotonic, false);
  build_group_barrier(unit, SpvMemorySemanticsWorkgroupMemoryMask);
  return build_op(unit, LLVMSub, get(s, s->latest), base);
}

// Returns whether the lane goes on, if it is at a pause of its sub-group.
static LLVMValueRef choose_lanes(const Schedule *s, LLVMValueRef is_my_turn, LLVMValueRef rank) {
  Unit *unit = s->unit;
  const Emulation *e = s->e;
  Mask unfinished = empty_mask(e);
  LLVMValueRef leads = build_op(unit, LLVMAnd, is_my_turn, compare_places(s, rank, &unfinished));
  LLVMValueRef is_paired = e->has_pairs ? find_partners(e, is_my_turn, unfinished) : NULL;
  build_group_barrier(unit, SpvMemorySemanticsWorkgroupMemoryMask);
  return is_paired ? build_select(unit, warp_has_partners(e), is_paired, leads) : leads;
}

static void build_meeting(const Schedule *s) {
  Unit *unit = s->unit;
  const Emulation *e = s->e;
  LLVMPositionBuilderAtEnd(unit->builder, s->rounds.meet);
  LLVMValueRef round = get(s, s->round), place = build_load(unit, unit->i32, s->rounds.place);
  set(s, s->round, build_op_by(unit, LLVMAdd, round, 1));
  LLVMValueRef turn =
      build_op(unit, LLVMURem, round, count_runs(unit, e->group_size, EXCHANGE_SLOTS));
  LLVMValueRef is_my_turn =
      build_icmp(unit, LLVMIntEQ, turn, build_op_by(unit, LLVMUDiv, e->position, EXCHANGE_SLOTS));
  LLVMValueRef waits_for = build_select(unit, build_icmp_to(unit, LLVMIntEQ, place, FINISHED),
                                        word(s, WAITS_FOR_NOTHING), word(s, WAITS_FOR_WORK_GROUP));
  waits_for = build_select(unit, build_icmp_to(unit, LLVMIntULE, place, s->last_of_sub_group),
                           word(s, WAITS_FOR_SUB_GROUP), waits_for);

  build_widest_barrier(unit, s->barriers);
  LLVMValueRef rank = rank_of(s, place);
  publish(s, is_my_turn, rank);
  LLVMValueRef all_wait_for = agree(s, round, waits_for);
  LLVMValueRef leads = choose_lanes(s, is_my_turn, rank);
  clear_place_if(s, is_my_turn);

  LLVMValueRef goes_on =
      build_select(unit, build_icmp_to(unit, LLVMIntEQ, waits_for, WAITS_FOR_SUB_GROUP), leads,
                   build_icmp_to(unit, LLVMIntEQ, all_wait_for, WAITS_FOR_WORK_GROUP));
  build_store(unit, build_select(unit, goes_on, place, word(s, FINISHED)), s->next);
  LLVMBasicBlockRef end = add_round_block(&s->rounds, "end");
  LLVMBuildCondBr(unit->builder, build_icmp_to(unit, LLVMIntNE, all_wait_for, WAITS_FOR_NOTHING),
                  s->rounds.resume, end);
  LLVMPositionBuilderAtEnd(unit->builder, end);
  LLVMBuildRetVoid(unit->builder);
}

static void build_entry(Schedule *s, LLVMValueRef start) {
  Unit *unit = s->unit;
  build_before(unit, start);
  open_gap(unit, start);
  set(s, s->round, word(s, 0));
  build_store(unit, word(s, START), s->next);
  LLVMSetOrdering(LLVMBuildStore(unit->builder, word(s, 0), s->latest),
                  LLVMAtomicOrderingMonotonic);
  clear_place_if(s, build_icmp_to(unit, LLVMIntULT, s->e->position, EXCHANGE_SLOTS));
  end_if(s->unit, s->rounds.resume);
  s->rounds.choice =
      LLVMBuildSwitch(unit->builder, build_load(unit, unit->i32, s->next), s->rounds.meet, 0);
  resume_at(&s->rounds, START, start);
}

// Pointers and handles are best kept out of variables.
static bool is_computed_again(Unit *unit, LLVMValueRef value) {
  return LLVMIsAGetElementPtrInst(value) || LLVMIsAAddrSpaceCastInst(value) ||
         (LLVMIsACallInst(value) && callee_of_call(unit, value)->form == FORM_SAMPLER);
}

void schedule_sub_groups(Emulation *e) {
  Unit *unit = e->unit;
  Schedule s = {.e = e, .unit = unit};
  order_sub_group_pauses(&s);
  add_work_group_pauses(&s);
  LLVMValueRef start = LLVMGetNextInstruction(e->count);
  s.rounds = open_rounds(unit, start, FINISHED);
  s.next = add_place_variable(unit, e->kernel);
  s.round = add_alloca(unit, e->kernel, unit->i32);
  s.latest = local_array(unit, "sprig.lanes.latest", unit->i32, 1);
  build_entry(&s, start);
  for (uint32_t i = 0; i < s.pauses.count; i++)
    pause_before(&s.rounds, i + 1, s.pauses.items[i]);
  build_meeting(&s);
  vec_each(barrier, &s.barriers)
    LLVMInstructionEraseFromParent(*barrier);
  carry_values(unit, e->kernel, is_computed_again);
}
