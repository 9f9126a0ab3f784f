// Finds where pairs (pairs.c) may occur: a branch divides a warp, one side runs an operation before
// the sides meet again, and the other side can come to one of the same kind and mask. No lane gets
// there through a barrier of the block, since the lanes that wait for it would never come to that.
//
// A mistake on the safe side costs only speed.
#include "analysis/builtin_operands.h"
#include "analysis/call_tree.h"
#include "analysis/loops.h"
#include "analysis/origin.h"
#include "analysis/uniformity/uniformity.h"
#include "lowering/build/calls.h"
#include "lowering/groups/sizes/emulation.h"
#include "utils/llvm/extras.h"

// A set of operations. Each kind with each mask has a bit, shared with others when bits run out.
typedef uint64_t Operations;
enum { BARRIER = 1, OPERATION_BITS = 63 }; // the lowest bit stands for a barrier of the block

enum { MOST_STEPS = 16 }; // of a search from one instruction, which keeps the time linear

typedef struct Search {
  Unit *unit;
  bool has_whole_rows; // a block's width is a multiple of a warp's
  Map bits;            // key_of a mark -> its bit
  Map of_kind;         // kind -> the bits of all its masks
  Map of_function;     // all that a function and its callees hold
} Search;

// Masks that are not constant share the key of the empty one, which no operation may have.
static uint64_t key_of(LLVMValueRef mark) {
  uint64_t mask = LLVMIsAConstantInt(operand(mark, 1)) ? constant_operand(mark, 1) : 0;
  return constant_operand(mark, 0) << WORD_BITS | mask;
}

static void give_bit(Search *search, LLVMValueRef mark) {
  Arena *arena = &search->unit->scratch;
  MapValue *bit = map_entry(arena, &search->bits, key_of(mark));
  if (!bit->number)
    bit->number = UINT64_C(2) << search->bits.count % OPERATION_BITS;
  map_entry(arena, &search->of_kind, constant_operand(mark, 0))->number |= bit->number;
}

static uint32_t block_number(Unit *unit, LLVMValueRef instruction) {
  return cfg_number(cfg_of(unit, function_of(instruction)), LLVMGetInstructionParent(instruction));
}

// Whether the mask is from `activemask`, and all those lanes must come to the mark together.
static bool names_lanes_present(Unit *unit, LLVMValueRef mark) {
  LLVMValueRef mask = LLVMIsAExtractElementInst(operand(mark, 1));
  LLVMValueRef ballot = mask ? LLVMIsACallInst(operand(mask, 0)) : NULL;
  if (!ballot || callee_of_call(unit, ballot)->op != SpvOpGroupNonUniformBallot)
    return false;
  const uint32_t *meeting = control_of(unit, function_of(mark))->meeting;
  const Loops *loops = loops_of(unit, function_of(mark));
  uint32_t from = block_number(unit, ballot), to = block_number(unit, mark);
  if (to == NO_BLOCK || loops->irreducible || loops->innermost[from] != loops->innermost[to])
    return false;
  for (int step = 0; step < MOST_STEPS && from != to && from != NO_BLOCK; step++)
    from = meeting[from];
  return from == to;
}

static Operations operations_of_mark(const Search *search, LLVMValueRef mark) {
  if (LLVMIsAConstantInt(operand(mark, 1)))
    return map_find(&search->bits, key_of(mark)).number;
  return names_lanes_present(search->unit, mark)
             ? 0
             : map_find(&search->of_kind, constant_operand(mark, 0)).number;
}

static Operations operations_of(const Search *search, LLVMValueRef call) {
  if (is_members_mark(search->unit, call))
    return operations_of_mark(search, call);
  LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
  if (!callee || is_work_group_barrier(search->unit, call))
    return BARRIER;
  return map_get_number(&search->of_function, callee);
}

// Branches that keep a warp together.

static bool is_local_id(Unit *unit, LLVMValueRef value, bool is_x) {
  while (LLVMIsATruncInst(value) || LLVMIsAZExtInst(value) || LLVMIsASExtInst(value)) {
    if (width_of(unit, LLVMTypeOf(value)) < 16)
      return false;
    value = operand(value, 0);
  }
  if (!LLVMIsACallInst(value))
    return false;
  const Callee *callee = callee_of_call(unit, value);
  return callee->form == FORM_WORK_ITEM && callee->variable == SpvBuiltInLocalInvocationId &&
         LLVMGetNumArgOperands(value) == 1 && LLVMIsAConstantInt(operand(value, 0)) &&
         is_x == !constant_operand(value, 0);
}

// As in `threadIdx.x / 32` and `threadIdx.x < 64`.
static bool drops_lane_of_id(Unit *unit, LLVMValueRef instruction) {
  if (LLVMGetNumOperands(instruction) != 2 || !is_local_id(unit, operand(instruction, 0), true) ||
      !LLVMIsAConstantInt(operand(instruction, 1)) ||
      width_of(unit, LLVMTypeOf(operand(instruction, 1))) > 2 * WORD_BITS)
    return false;
  uint64_t number = constant_operand(instruction, 1);
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMLShr:
  case LLVMAShr:
    return number >= (uint64_t)__builtin_ctz(WORD_BITS);
  case LLVMAnd:
  case LLVMUDiv:
  case LLVMSDiv:
    return number % WORD_BITS == 0;
  case LLVMICmp: {
    LLVMIntPredicate test = LLVMGetICmpPredicate(instruction);
    bool is_above = test == LLVMIntUGT || test == LLVMIntSGT;
    return (is_above || test == LLVMIntULT || test == LLVMIntSLT) &&
           (number + is_above) % WORD_BITS == 0;
  }
  default:
    return false;
  }
}

// The analysis of uniformity does not know that a warp is a run of ids. This looks a few steps back
// from the branch, and not into other loops, which lanes may leave with different values.
static bool may_divide_warp(const Search *search, LLVMValueRef branch) {
  Unit *unit = search->unit;
  const FunctionUniformity *uniformity = uniformity_of(unit, function_of(branch));
  if (!branch_condition(branch) || variance_of(uniformity, branch) != VARIES)
    return false;
  const Loops *loops = loops_of(unit, function_of(branch));
  if (!search->has_whole_rows || loops->irreducible)
    return true;
  uint32_t own_loop = loops->innermost[block_number(unit, branch)];
  LLVMValueRef values[MOST_STEPS] = {branch_condition(branch)};
  for (int next = 0, count = 1; next < count; next++) {
    LLVMValueRef value = values[next];
    uint32_t loop =
        LLVMIsAInstruction(value) ? loops->innermost[block_number(unit, value)] : NO_BLOCK;
    if (loop != NO_BLOCK && loop != own_loop)
      return true;
    if (variance_of(uniformity, value) != VARIES || is_local_id(unit, value, false))
      continue;
    bool is_arithmetic = LLVMIsABinaryOperator(value) || LLVMIsACastInst(value) ||
                         LLVMIsAICmpInst(value) || LLVMIsASelectInst(value);
    if (!is_arithmetic || count + LLVMGetNumOperands(value) > MOST_STEPS)
      return true;
    for (int i = drops_lane_of_id(unit, value) ? 0 : LLVMGetNumOperands(value); i--;)
      values[count++] = operand(value, (unsigned)i);
  }
  return false;
}

// What the two sides of a branch can come to. The arrays are by block.

typedef struct Sides {
  Operations *region;     // it, and what runs between its end and where its paths meet
  Operations *reached;    // from its start
  Operations *unhindered; // the same, without passing a barrier
  bool *has_barrier;
} Sides;

// Adds each block's set to those of its targets, but for the `closed` ones, until nothing changes.
// A set grows at most once for each bit.
static void spread(Arena *arena, const Graph *graph, Operations *sets, const bool *closed) {
  Indices pending = {0};
  for (uint32_t block = 0; block < graph->count; block++)
    vec_push(arena, &pending, block);
  while (pending.count) {
    uint32_t block = vec_pop(&pending);
    Nodes targets = graph_targets(graph, block);
    vec_each(target, &targets)
      if (sets[block] & ~sets[*target] && !(closed && closed[*target])) {
        sets[*target] |= sets[block];
        vec_push(arena, &pending, *target);
      }
  }
}

static void read_block(const Search *search, const Sides *sides, uint32_t number,
                       LLVMBasicBlockRef block) {
  Operations held = 0;
  each_instruction(call, block) {
    if (!LLVMIsACallInst(call))
      continue;
    held |= operations_of(search, call);
    sides->has_barrier[number] |= is_work_group_barrier(search->unit, call);
    if (!sides->has_barrier[number])
      sides->unhindered[number] = held;
  }
  sides->region[number] = sides->reached[number] = held;
  LLVMValueRef function = LLVMGetBasicBlockParent(block);
  if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block)) &&
      (!is_kernel(function) || LLVMGetFirstUse(function))) {
    sides->reached[number] = UINT64_MAX; // a caller may go on to anything
    if (!sides->has_barrier[number])
      sides->unhindered[number] = UINT64_MAX;
  }
}

static Sides find_sides(const Search *search, const Control *control) {
  Arena *arena = &search->unit->scratch;
  const Cfg *cfg = control->cfg;
  Sides sides = {arena_array(arena, Operations, cfg->count),
                 arena_array(arena, Operations, cfg->count),
                 arena_array(arena, Operations, cfg->count), arena_array(arena, bool, cfg->count)};
  for (uint32_t block = 0; block < cfg->count; block++)
    read_block(search, &sides, block, cfg->blocks[block]);
  spread(arena, &control->deciders, sides.region, NULL);
  spread(arena, &cfg->predecessors, sides.reached, NULL);
  spread(arena, &cfg->predecessors, sides.unhindered, sides.has_barrier);
  return sides;
}

static bool sides_may_pair(const Control *control, const Sides *sides, uint32_t branch) {
  Operations between = 0, earlier = 0, shared = 0;
  Nodes decided = graph_targets(&control->decided, branch);
  vec_each(block, &decided)
    between |= sides->region[*block];
  // Sides that have barriers of their own can pass them together.
  const Operations *ahead = between & BARRIER ? sides->reached : sides->unhindered;
  Nodes successors = graph_targets(&control->cfg->successors, branch);
  vec_each(successor, &successors) {
    shared |= earlier & ahead[*successor];
    earlier |= ahead[*successor];
  }
  return between & shared & ~(Operations)BARRIER;
}

static bool may_hold_pair(const Search *search, LLVMValueRef function) {
  const Control *control = control_of(search->unit, function);
  Sides sides = find_sides(search, control);
  for (uint32_t block = 0; block < control->cfg->count; block++)
    if (sides_may_pair(control, &sides, block) &&
        may_divide_warp(search, LLVMGetBasicBlockTerminator(control->cfg->blocks[block])))
      return true;
  return false;
}

static Operations summarize(const Search *search, LLVMValueRef function) {
  Operations held = 0;
  each_block(block, function)
    each_instruction(call, block)
      if (LLVMIsACallInst(call))
        held |= operations_of(search, call);
  return held;
}

Map functions_with_pairs(Unit *unit, bool has_whole_rows) {
  LLVMValueRef declaration = LLVMGetNamedFunction(unit->module, MEMBERS_MARK);
  if (!declaration)
    return (Map){0};
  Search search = {unit, .has_whole_rows = has_whole_rows};
  Values marks = calls_of(unit, declaration), found = {0};
  vec_each(mark, &marks)
    if (constant_operand(*mark, 0))
      give_bit(&search, *mark);
  // Until it has its summary, a recursive function may hold anything.
  Map marked = functions_reaching(unit, is_members_mark);
  vec_each(function, &call_tree_of(unit)->recursive)
    map_put_number(&unit->scratch, &search.of_function, *function,
                   map_get_number(&marked, *function) ? UINT64_MAX : BARRIER);
  Values functions = functions_under_kernels(unit, &unit->scratch);
  vec_each(function, &functions) {
    Operations held = summarize(&search, *function);
    map_put_number(&unit->scratch, &search.of_function, *function, held);
    if (held > BARRIER && (llvm_has_address_taken(*function) || may_hold_pair(&search, *function)))
      vec_push(&unit->scratch, &found, *function);
  }
  return with_callers(&unit->scratch, found);
}
