// A sub-group is a run of local ids, and owes nothing to the device's own. In an exchange each lane
// stores its value in a slot of local memory, and after a barrier reads those that it needs.
#include "lowering/build/calls.h"
#include "lowering/build/flow.h"
#include "lowering/build/variables.h"
#include "lowering/groups/sizes/emulation.h"
#include "utils/llvm/extras.h"

const char *const value_slots[] = {"sprig.lanes.low", "sprig.lanes.high"};

// Drivers inline every fold, and are slow to compile one that is written out in full.
enum { FOLDED_AT_ONCE = 8 };

typedef struct Exchange {
  Mask active; // the lanes that gave a value
  Loop turns;  // unless it is scheduled
  LLVMValueRef result, is_my_turn;
} Exchange;

LLVMValueRef exchange_slot(Unit *unit, const char *name, LLVMValueRef index) {
  LLVMValueRef slots = local_array(unit, name, unit->i32, EXCHANGE_SLOTS);
  return llvm_build_gep(unit->builder, unit->i32, slots,
                        ARGUMENTS(build_op_by(unit, LLVMAnd, index, EXCHANGE_SLOTS - 1)));
}

static unsigned words_in(const Unit *unit, LLVMTypeRef type) {
  return width_of(unit, type) > WORD_BITS ? 2 : 1;
}

static LLVMValueRef word_of(Unit *unit, LLVMValueRef value, unsigned word) {
  LLVMValueRef bits = build_op_by(unit, LLVMLShr, build_bits(unit, value), word ? WORD_BITS : 0);
  return build_resize(unit, bits, WORD_BITS, false);
}

static LLVMValueRef read_value(Unit *unit, LLVMTypeRef type, LLVMValueRef position) {
  LLVMValueRef bits = LLVMConstNull(integers_like(unit, width_of(unit, type), type));
  for (unsigned i = 0; i < words_in(unit, type); i++) {
    LLVMValueRef word =
        LLVMBuildLoad2(unit->builder, unit->i32, exchange_slot(unit, value_slots[i], position), "");
    word = build_resize(unit, word, width_of(unit, type), false);
    bits = build_op(unit, LLVMOr, bits, build_op_by(unit, LLVMShl, word, i ? WORD_BITS : 0));
  }
  return build_from_bits(unit, bits, type);
}

static LLVMValueRef variable_for(const Emulation *e, LLVMValueRef *variable) {
  if (!*variable)
    *variable = add_alloca(e->unit, e->kernel, e->unit->i32);
  return *variable;
}

static Exchange open_scheduled_exchange(Emulation *e, LLVMValueRef value) {
  Unit *unit = e->unit;
  for (unsigned i = 0; i < words_in(unit, LLVMTypeOf(value)); i++)
    LLVMBuildStore(unit->builder, word_of(unit, value, i), variable_for(e, &e->offered[i]));
  LLVMValueRef scope = const_integer(unit->i32, SpvScopeSubgroup);
  build_named_call(unit, "__spirv_ControlBarrier", LLVMVoidTypeInContext(unit->llvm),
                   ARGUMENTS(scope, scope, LLVMConstNull(unit->i32)));
  Exchange x = {.active = empty_mask(e)};
  for (unsigned i = 0; i < words_in_mask(e); i++)
    x.active.words[i] =
        LLVMBuildLoad2(unit->builder, unit->i32, variable_for(e, &e->active[i]), "");
  return x;
}

// The whole work-group is here. The first barrier waits for those still reading the old values.
static Exchange open_common_exchange(Emulation *e, LLVMValueRef value) {
  Unit *unit = e->unit;
  Exchange x = {.active = lanes_below(e, e->count)};
  x.turns = open_counted_loop(unit, e->rest, count_runs(unit, e->group_size, EXCHANGE_SLOTS));
  x.result = loop_variable(unit, &x.turns, value);
  x.is_my_turn = build_icmp(unit, LLVMIntEQ, x.turns.index,
                            build_op_by(unit, LLVMUDiv, e->position, EXCHANGE_SLOTS));
  build_group_barrier(unit, SpvMemorySemanticsWorkgroupMemoryMask);
  LLVMBasicBlockRef store = add_block_before(unit, e->rest), read = add_block_before(unit, e->rest);
  LLVMBuildCondBr(unit->builder, x.is_my_turn, store, read);
  LLVMPositionBuilderAtEnd(unit->builder, store);
  for (unsigned i = 0; i < words_in(unit, LLVMTypeOf(value)); i++) {
    LLVMValueRef word = word_of(unit, value, i);
    LLVMBuildStore(unit->builder, word, exchange_slot(unit, value_slots[i], e->position));
  }
  LLVMBuildBr(unit->builder, read);
  LLVMPositionBuilderAtEnd(unit->builder, read);
  build_group_barrier(unit, SpvMemorySemanticsWorkgroupMemoryMask);
  return x;
}

// The slots may be read from here until the exchange is closed.
static Exchange open_exchange(Emulation *e, LLVMValueRef value) {
  return (e->is_scheduled ? open_scheduled_exchange : open_common_exchange)(e, value);
}

static LLVMValueRef close_exchange(const Emulation *e, const Exchange *x, LLVMValueRef result) {
  if (e->is_scheduled)
    return result;
  loop_carry(e->unit, x->result, build_select(e->unit, x->is_my_turn, result, x->result));
  close_loop(e->unit, &x->turns);
  return x->result;
}

static LLVMValueRef position(Emulation *e) { return build_local_index(e->unit); }

static LLVMValueRef sub_group_start(const Emulation *e) {
  return build_op(e->unit, LLVMSub, e->position, e->lane);
}

static LLVMValueRef shuffle(Emulation *e, LLVMValueRef value, LLVMValueRef lane) {
  Unit *unit = e->unit;
  lane = build_op_by(unit, LLVMAnd, lane, e->size - 1);
  LLVMValueRef source = build_op(unit, LLVMAdd, sub_group_start(e), lane);
  Exchange x = open_exchange(e, value);
  return close_exchange(e, &x, read_value(unit, LLVMTypeOf(value), source));
}

// Defines `T fold(start, mask...)`. It begins with the lowest lane's value, for which the identity
// would not do: 0.0 + -0.0 is 0.0.
static void define_fold(const Emulation *e, const Combiner *combiner, LLVMValueRef function) {
  Unit *unit = e->unit;
  LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(function));
  LLVMSetLinkage(function, LLVMInternalLinkage);
  open_body(unit, function);
  LLVMValueRef start = LLVMGetParam(function, 0);
  Mask mask;
  for (unsigned i = 0; i < MASK_WORDS; i++)
    mask.words[i] = LLVMGetParam(function, 1 + i);
  LLVMValueRef first = lowest_lane(e, mask);
  LLVMValueRef sum = read_value(unit, type, build_op(unit, LLVMAdd, start, first));
  LLVMValueRef result = build_select(unit, build_icmp_to(unit, LLVMIntSGE, first, 0), sum,
                                     const_identity(unit, combiner, type));
  LLVMValueRef ret = LLVMBuildRet(unit->builder, result);

  uint32_t step = e->size < FOLDED_AT_ONCE ? e->size : FOLDED_AT_ONCE;
  Loop loop = open_counted_loop(unit, ret, const_integer(unit->i32, e->size / step));
  LLVMValueRef so_far = sum = loop_variable(unit, &loop, result);
  LLVMValueRef base = build_op_by(unit, LLVMMul, loop.index, step);
  for (uint32_t i = 0; i < step; i++) {
    LLVMValueRef lane = build_op_by(unit, LLVMAdd, base, i);
    LLVMValueRef value = read_value(unit, type, build_op(unit, LLVMAdd, start, lane));
    LLVMValueRef is_given = has_lane(e, mask, lane);
    LLVMValueRef follows =
        build_op(unit, LLVMAnd, is_given, build_icmp(unit, LLVMIntNE, first, lane));
    sum = build_select(unit, follows, build_combination(unit, combiner, sum, value), sum);
  }
  loop_carry(unit, so_far, sum);
  close_loop(unit, &loop);
  LLVMSetOperand(ret, 0, so_far);
}

static LLVMValueRef scan(Emulation *e, const Combiner *combiner, SpvGroupOperation operation,
                         LLVMValueRef value, Mask among) {
  Unit *unit = e->unit;
  among = common_lanes(e, among, lanes_covered(e, operation));
  Exchange x = open_exchange(e, value);
  Mask mask = common_lanes(e, among, x.active);
  const char *name = arena_printf(&unit->scratch, "sprig.fold%u.%s", e->size,
                                  grammar_by_value(&grammar_instructions, combiner->op)->name);
  LLVMValueRef call = build_named_call(
      unit, name, LLVMTypeOf(value),
      ARGUMENTS(sub_group_start(e), mask.words[0], mask.words[1], mask.words[2], mask.words[3]));
  LLVMValueRef result = close_exchange(e, &x, call);
  if (LLVMIsDeclaration(LLVMGetCalledValue(call)))
    define_fold(e, combiner, LLVMGetCalledValue(call));
  build_before(unit, e->rest);
  return result;
}

static Mask ballot(Emulation *e, LLVMValueRef condition) {
  Unit *unit = e->unit;
  // This only asks who is here. A partner at another ballot would need the vote itself.
  if (condition == LLVMConstAllOnes(unit->i1) && !e->has_pairs)
    return e->is_scheduled ? open_scheduled_exchange(e, e->lane).active : lanes_below(e, e->count);
  Mask mask = empty_mask(e);
  Mask own = lanes_between(e, e->lane, build_op_by(unit, LLVMAdd, e->lane, 1));
  for (unsigned i = 0; i < words_in_mask(e); i++)
    mask.words[i] = scan(e, combiner_for(SpvOpGroupBitwiseOrKHR), SpvGroupOperationReduce,
                         build_select(unit, condition, own.words[i], mask.words[i]),
                         lanes_covered(e, SpvGroupOperationReduce));
  return mask;
}

const Carriage memory_carriage = {position, shuffle, scan, ballot};
