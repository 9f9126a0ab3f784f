// The sub-group builtins that the collectives pass leaves: the work-item functions, and the
// GroupNonUniform instructions in either spelling.
#include "analysis/builtin_operands.h"
#include "lowering/groups/sizes/emulation.h"

static bool is_mask_variable(SpvBuiltIn builtin) {
  return builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask;
}

bool concerns_sub_groups(LLVMValueRef call, const Callee *callee) {
  if (callee->form == FORM_WORK_ITEM)
    return is_mask_variable(callee->variable) ||
           (callee->variable >= SpvBuiltInSubgroupSize &&
            callee->variable <= SpvBuiltInSubgroupLocalInvocationId);
  return callee->is_convergent && execution_scope(call, callee) == SpvScopeSubgroup;
}

bool has_emulation(const Callee *callee) {
  return callee->form == FORM_WORK_ITEM || is_barrier(callee) ||
         (callee->op >= SpvOpGroupNonUniformElect && callee->op <= SpvOpGroupNonUniformQuadSwap);
}

void locate_work_item(Emulation *e) {
  Unit *unit = e->unit;
  e->position = e->carriage->position(e);
  e->lane = build_op_by(unit, LLVMAnd, e->position, e->size - 1);
  e->group_size = build_group_size(unit, DIMENSIONS);
  LLVMValueRef start = build_op(unit, LLVMSub, e->position, e->lane);
  e->count = build_binary(unit, "llvm.umin", build_op(unit, LLVMSub, e->group_size, start),
                          const_integer(unit->i32, e->size));
}

static LLVMValueRef as_result(const Emulation *e, LLVMValueRef integer) {
  LLVMTypeRef type = LLVMTypeOf(e->rest);
  return is_integer(type) ? build_resize(e->unit, integer, width_of(e->unit, type), false) : NULL;
}

static LLVMTypeRef ballot_type(const Emulation *e) {
  return LLVMVectorType(e->unit->i32, MASK_WORDS);
}

static LLVMValueRef as_ballot(const Emulation *e, Mask mask) {
  LLVMValueRef vector = LLVMConstNull(ballot_type(e));
  for (unsigned i = 0; i < words_in_mask(e); i++)
    vector = build_with_lane(e->unit, vector, i, mask.words[i]);
  return vector;
}

// NULL unless the call has such an integer.
static LLVMValueRef word_argument(const Emulation *e, unsigned position) {
  if (position >= LLVMGetNumArgOperands(e->rest) ||
      !is_integer(LLVMTypeOf(operand(e->rest, position))))
    return NULL;
  return build_resize(e->unit, operand(e->rest, position), WORD_BITS, false);
}

// Work-item functions.

static LLVMValueRef answer_mask(const Emulation *e, SpvBuiltIn builtin) {
  Unit *unit = e->unit;
  LLVMValueRef next = build_op_by(unit, LLVMAdd, e->lane, 1), zero = LLVMConstNull(unit->i32);
  const LLVMValueRef ranges[][2] = {// Eq, Ge, Gt, Le and Lt
                                    {e->lane, next},
                                    {e->lane, e->count},
                                    {next, e->count},
                                    {zero, next},
                                    {zero, e->lane}};
  const LLVMValueRef *range = ranges[builtin - SpvBuiltInSubgroupEqMask];
  LLVMValueRef mask = as_ballot(e, lanes_between(e, range[0], range[1]));
  LLVMValueRef word = word_argument(e, 0);
  return word ? as_result(e, LLVMBuildExtractElement(unit->builder, mask, word, "")) : mask;
}

static LLVMValueRef answer(const Emulation *e, SpvBuiltIn builtin) {
  Unit *unit = e->unit;
  switch (builtin) {
  case SpvBuiltInSubgroupSize:
    return as_result(e, e->count);
  case SpvBuiltInSubgroupMaxSize:
    return as_result(e, const_integer(unit->i32, e->size));
  case SpvBuiltInNumSubgroups:
    return as_result(e, count_runs(unit, e->group_size, e->size));
  case SpvBuiltInNumEnqueuedSubgroups:
    return as_result(e, count_runs(unit, build_enqueued_group_size(unit), e->size));
  case SpvBuiltInSubgroupId:
    return as_result(e, build_op_by(unit, LLVMUDiv, e->position, e->size));
  case SpvBuiltInSubgroupLocalInvocationId:
    return as_result(e, e->lane);
  default:
    return answer_mask(e, builtin);
  }
}

// Instructions on values.

// What is done to each element of a value: a shuffle from `source`, or else a scan.
typedef struct Movement {
  LLVMValueRef source;
  const Combiner *combiner;
  SpvGroupOperation operation;
  Mask among;
} Movement;

static LLVMValueRef move_scalar(Emulation *e, const Movement *m, LLVMValueRef value) {
  Unit *unit = e->unit;
  LLVMTypeRef type = LLVMTypeOf(value);
  bool is_truth = type == unit->i1 || (!m->source && m->combiner->op >= SpvOpGroupLogicalAndKHR);
  if (is_truth)
    value = build_resize(unit, build_icmp_to(unit, LLVMIntNE, value, 0), WORD_BITS, false);
  value = m->source ? e->carriage->shuffle(e, value, m->source)
                    : e->carriage->scan(e, m->combiner, m->operation, value, m->among);
  return is_truth ? build_resize(unit, value, width_of(unit, type), false) : value;
}

static LLVMValueRef move(Emulation *e, Movement m, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!is_vector(type))
    return move_scalar(e, &m, value);
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned i = 0; i < lanes_of(type); i++)
    result = build_with_lane(e->unit, result, i, move_scalar(e, &m, build_lane(e->unit, value, i)));
  return result;
}

static LLVMValueRef first_active_lane(Emulation *e) {
  return lowest_lane(e, e->carriage->ballot(e, LLVMConstAllOnes(e->unit->i1)));
}

static LLVMValueRef holds_for_any(Emulation *e, LLVMValueRef condition) {
  return build_icmp_to(e->unit, LLVMIntNE, count_lanes(e, e->carriage->ballot(e, condition)), 0);
}

static LLVMValueRef holds_for_none(Emulation *e, LLVMValueRef condition) {
  return LLVMBuildNot(e->unit->builder, holds_for_any(e, condition), "");
}

static LLVMValueRef all_equal(Emulation *e, LLVMValueRef value) {
  Unit *unit = e->unit;
  LLVMValueRef first = move(e, (Movement){.source = first_active_lane(e)}, value);
  LLVMValueRef differs = is_float(scalar_of(LLVMTypeOf(value)))
                             ? build_fcmp(unit, LLVMRealUNE, value, first)
                             : build_icmp(unit, LLVMIntNE, value, first);
  if (is_vector(LLVMTypeOf(differs)))
    differs = build_intrinsic(unit, "llvm.vector.reduce.or", unit->i1, ARGUMENTS(differs));
  return as_result(e, holds_for_none(e, differs));
}

static LLVMValueRef combine(Emulation *e, const Callee *callee, LLVMValueRef value) {
  Unit *unit = e->unit;
  Movement m = {.combiner = non_uniform_combiner(callee->op),
                .operation = group_operation_of(e->rest, callee),
                .among = lanes_covered(e, SpvGroupOperationReduce)};
  if (combines_floats(m.combiner) != is_float(scalar_of(LLVMTypeOf(value))))
    return NULL;
  LLVMValueRef cluster = word_argument(e, callee->first_value + 1);
  if (m.operation == SpvGroupOperationClusteredReduce && cluster) {
    LLVMValueRef first = build_op(unit, LLVMAnd, e->lane, build_negation(unit, cluster));
    m.among = lanes_between(e, first, build_op(unit, LLVMAdd, first, cluster));
    m.operation = SpvGroupOperationReduce;
  }
  return m.operation <= SpvGroupOperationExclusiveScan ? move(e, m, value) : NULL;
}

static LLVMValueRef source_lane(const Emulation *e, SpvOp op, LLVMValueRef argument) {
  Unit *unit = e->unit;
  switch (op) {
  case SpvOpGroupNonUniformBroadcast:
  case SpvOpGroupNonUniformShuffle:
    return argument;
  case SpvOpGroupNonUniformShuffleXor:
    return build_op(unit, LLVMXor, e->lane, argument);
  case SpvOpGroupNonUniformShuffleUp:
    return build_op(unit, LLVMSub, e->lane, argument);
  case SpvOpGroupNonUniformShuffleDown:
    return build_op(unit, LLVMAdd, e->lane, argument);
  case SpvOpGroupNonUniformQuadBroadcast:
    return build_op(unit, LLVMOr, build_op_by(unit, LLVMAnd, e->lane, -4), argument);
  case SpvOpGroupNonUniformQuadSwap:
    return build_op(unit, LLVMXor, e->lane, build_op_by(unit, LLVMAdd, argument, 1));
  default:
    return NULL;
  }
}

static LLVMValueRef emulate_on_value(Emulation *e, const Callee *callee, LLVMValueRef value) {
  if (callee->op == SpvOpGroupNonUniformAllEqual)
    return all_equal(e, value);
  if (callee->op == SpvOpGroupNonUniformBroadcastFirst)
    return move(e, (Movement){.source = first_active_lane(e)}, value);
  if (non_uniform_combiner(callee->op))
    return combine(e, callee, value);
  LLVMValueRef argument = word_argument(e, callee->first_value + 1);
  LLVMValueRef source = argument ? source_lane(e, callee->op, argument) : NULL;
  return source ? move(e, (Movement){.source = source}, value) : NULL;
}

// Instructions on conditions and ballots.

static LLVMValueRef emulate_vote(Emulation *e, SpvOp op, LLVMValueRef value) {
  if (op == SpvOpGroupNonUniformAll)
    return as_result(e, holds_for_none(e, build_icmp_to(e->unit, LLVMIntEQ, value, 0)));
  LLVMValueRef condition = build_icmp_to(e->unit, LLVMIntNE, value, 0);
  return op == SpvOpGroupNonUniformAny ? as_result(e, holds_for_any(e, condition))
                                       : as_ballot(e, e->carriage->ballot(e, condition));
}

static LLVMValueRef read_ballot(const Emulation *e, const Callee *callee, LLVMValueRef ballot) {
  Mask mask = empty_mask(e);
  for (unsigned i = 0; i < words_in_mask(e); i++)
    mask.words[i] = build_lane(e->unit, ballot, i);
  SpvGroupOperation operation = group_operation_of(e->rest, callee);
  if (operation > SpvGroupOperationExclusiveScan)
    return NULL;
  mask = common_lanes(e, mask, lanes_covered(e, operation));
  if (callee->op == SpvOpGroupNonUniformBallotBitCount)
    return as_result(e, count_lanes(e, mask));
  if (callee->op == SpvOpGroupNonUniformBallotFindLSB)
    return as_result(e, lowest_lane(e, mask));
  if (callee->op == SpvOpGroupNonUniformBallotFindMSB)
    return as_result(e, highest_lane(e, mask));
  LLVMValueRef lane = callee->op == SpvOpGroupNonUniformInverseBallot
                          ? e->lane
                          : word_argument(e, callee->first_value + 1);
  return lane ? as_result(e, has_lane(e, mask, lane)) : NULL;
}

static LLVMValueRef emulate_instruction(Emulation *e, const Callee *callee) {
  SpvOp op = callee->op;
  if (op == SpvOpGroupNonUniformElect)
    return as_result(e, build_icmp(e->unit, LLVMIntEQ, e->lane, first_active_lane(e)));
  if (callee->first_value >= LLVMGetNumArgOperands(e->rest))
    return NULL;
  LLVMValueRef value = operand(e->rest, callee->first_value);
  LLVMTypeRef type = LLVMTypeOf(value);
  if (op == SpvOpGroupNonUniformAll || op == SpvOpGroupNonUniformAny ||
      op == SpvOpGroupNonUniformBallot)
    return is_integer(type) ? emulate_vote(e, op, value) : NULL;
  if (op >= SpvOpGroupNonUniformInverseBallot && op <= SpvOpGroupNonUniformBallotFindMSB)
    return type == ballot_type(e) ? read_ballot(e, callee, value) : NULL;
  bool is_number = is_integer(scalar_of(type)) || is_float(scalar_of(type));
  return is_number && width_of(e->unit, type) <= 2 * WORD_BITS ? emulate_on_value(e, callee, value)
                                                               : NULL;
}

LLVMValueRef emulate_builtin(Emulation *e, const Callee *callee) {
  LLVMValueRef result =
      callee->form == FORM_WORK_ITEM ? answer(e, callee->variable) : emulate_instruction(e, callee);
  if (result && LLVMTypeOf(result) == LLVMTypeOf(e->rest))
    return result;
  unit_error(e->unit, e->rest,
             "the device has no sub-groups of %u, and this use of %s cannot be emulated", e->size,
             callee->name);
  return NULL;
}
