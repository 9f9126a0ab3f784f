// A loop's phi is bounded by induction: guess a range, and check that each way back to the phi
// stays inside it, given the tests that were passed on the way.
#include "analysis/ranges.h"

#include "analysis/conditions.h"
#include "analysis/dominators.h"
#include "analysis/intrinsics.h"
#include "analysis/loops.h"
#include "analysis/traps.h"
#include "utils/llvm/enumerators.h"

// How far to look: into operands that have no range yet, and up the dominator tree.
enum { MOST_DEPTH = 3, MOST_DOMINATORS = 12, MOST_FACTS = 6 };
// A counter with such steps that misses such a limit has 2^54 rounds to go, so the run never ends.
enum { LONGEST_STEP = 256 };
static const Range limits = {INT64_MIN / 2, INT64_MAX / 2};

static const Range anything = {INT64_MIN, INT64_MAX};

// A comparison that holds. `from` is the block that tested it, and `otherwise` the way not taken.
typedef struct Fact {
  LLVMIntPredicate predicate;
  LLVMValueRef left, right;
  uint32_t from, otherwise;
} Fact;

typedef struct Facts {
  Fact items[MOST_FACTS + 2]; // with room for those that are deduced
  unsigned count;
} Facts;

typedef struct Guess {
  const Ranges *ranges;
  LLVMValueRef phi;
  Range range;
} Guess;

static int64_t lesser(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t greater(int64_t a, int64_t b) { return a > b ? a : b; }

static Range either(Range a, Range b) {
  return (Range){lesser(a.least, b.least), greater(a.most, b.most)};
}

static bool is_within(Range a, Range b) { return a.least >= b.least && a.most <= b.most; }

Range range_of(const Ranges *ranges, LLVMValueRef value) {
  if (LLVMIsAConstantInt(value))
    return (Range){LLVMConstIntGetSExtValue(value), LLVMConstIntGetSExtValue(value)};
  if (LLVMIsUndef(value)) // emitted as zero
    return (Range){0, 0};
  const Range *known = map_get(&ranges->known, value);
  return known ? *known : anything;
}

// Returns whether the result overflowed, and then saturates it.
static bool apply(LLVMOpcode opcode, int64_t a, int64_t b, int64_t *result) {
  bool overflows = opcode == LLVMAdd   ? __builtin_add_overflow(a, b, result)
                   : opcode == LLVMSub ? __builtin_sub_overflow(a, b, result)
                                       : __builtin_mul_overflow(a, b, result);
  if (overflows)
    *result = (opcode == LLVMMul ? (a < 0) != (b < 0) : a < 0) ? INT64_MIN : INT64_MAX;
  return overflows;
}

static Range of_corners(LLVMValueRef instruction, LLVMOpcode opcode, Range a, Range b) {
  Range range = {INT64_MAX, INT64_MIN};
  for (unsigned corner = 0; corner < 4; corner++) {
    int64_t x;
    if (apply(opcode, corner & 1 ? a.most : a.least, corner & 2 ? b.most : b.least, &x) &&
        !LLVMGetNSW(instruction))
      return anything;
    range = either(range, (Range){x, x});
  }
  return range;
}

static Range of_shift(LLVMValueRef instruction, LLVMOpcode opcode, Range a, Range by) {
  int64_t bits = by.least;
  if (bits != by.most || bits < 0 || bits > 62)
    return opcode != LLVMShl && a.least >= 0 ? (Range){0, a.most} : anything;
  if (opcode == LLVMShl)
    return of_corners(instruction, LLVMMul, a, (Range){INT64_C(1) << bits, INT64_C(1) << bits});
  if (opcode == LLVMAShr || a.least >= 0 || !bits)
    return (Range){a.least >> bits, a.most >> bits};
  return (Range){0, (int64_t)(UINT64_MAX >> bits)};
}

static Range of_bitwise(LLVMOpcode opcode, Range a, Range b) {
  if (opcode == LLVMAnd && (a.least >= 0 || b.least >= 0))
    return (Range){0, lesser(a.least < 0 ? INT64_MAX : a.most, b.least < 0 ? INT64_MAX : b.most)};
  Range both = either(a, b);
  int64_t mask = INT64_MAX >> (__builtin_clzll(greater(both.most, ~both.least) | 1) - 1);
  return (Range){both.least < 0 ? ~mask : 0, mask};
}

static Range of_binary(LLVMValueRef instruction, LLVMOpcode opcode, Range a, Range b) {
  switch (opcode) {
  case LLVMAdd:
  case LLVMSub:
  case LLVMMul:
    return of_corners(instruction, opcode, a, b);
  case LLVMShl:
  case LLVMLShr:
  case LLVMAShr:
    return of_shift(instruction, opcode, a, b);
  case LLVMAnd:
  case LLVMOr:
  case LLVMXor:
    return of_bitwise(opcode, a, b);
  case LLVMUDiv:
    return a.least >= 0 ? (Range){0, a.most / greater(b.least, 1)} : anything;
  case LLVMSDiv:
  case LLVMSRem:
    return b.least >= 0 ? either(a, (Range){0, 0}) : anything;
  case LLVMURem:
    return of_bitwise(LLVMAnd, a, b); // no greater than either
  default:
    return anything;
  }
}

static Range of_extremum(Intrinsic which, Range a, Range b) {
  if (which == INTRINSIC_umin && (a.least < 0 || b.least < 0))
    return a.least < 0 && b.least < 0 ? either(a, b) : of_bitwise(LLVMAnd, a, b);
  if (which == INTRINSIC_umax && (a.least < 0 || b.least < 0))
    return either(a, b);
  if (which == INTRINSIC_smin || which == INTRINSIC_umin)
    return (Range){lesser(a.least, b.least), lesser(a.most, b.most)};
  return (Range){greater(a.least, b.least), greater(a.most, b.most)};
}

static Range of_extension(LLVMValueRef cast, bool is_signed) {
  unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(cast, 0)));
  int64_t most = INT64_MAX >> (63 - width + (is_signed || LLVMGetNNeg(cast)));
  return (Range){is_signed ? ~most : 0, most};
}

// What is left of `range` where it compares so with `other`.
static Range constrained(Range range, LLVMIntPredicate predicate, Range other) {
  bool is_above = predicate == LLVMIntUGT || predicate == LLVMIntUGE;
  bool is_below = predicate == LLVMIntULT || predicate == LLVMIntULE;
  if (((is_above || is_below) && other.least < 0) || (is_above && range.least < 0))
    return range;
  Range left = {is_below ? greater(range.least, 0) : range.least, range.most};
  LLVMIntPredicate order = unsigned_predicate(predicate);
  if (order == LLVMIntULT || order == LLVMIntULE)
    left.most = lesser(left.most, other.most - (order == LLVMIntULT && other.most > INT64_MIN));
  if (order == LLVMIntUGT || order == LLVMIntUGE)
    left.least =
        greater(left.least, other.least + (order == LLVMIntUGT && other.least < INT64_MAX));
  if (order == LLVMIntNE && other.least == other.most && range.least < range.most)
    left = (Range){range.least + (range.least == other.least),
                   range.most - (range.most == other.most)};
  return left.least <= left.most ? left : range;
}

// Turns the fact so that `value` is on its left, if it is there at all.
static bool is_about(Fact *fact, LLVMValueRef value) {
  if (fact->right == value)
    *fact =
        (Fact){swapped_predicate(fact->predicate), value, fact->left, fact->from, fact->otherwise};
  return fact->left == value;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than MOST_DEPTH
static Range evaluate(const Guess *guess, const Facts *facts, LLVMValueRef value, int depth);

static Range of_instruction(const Guess *guess, const Facts *facts, LLVMValueRef value, int depth) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  if (opcode == LLVMZExt || opcode == LLVMSExt)
    return of_extension(value, opcode == LLVMSExt);
  bool selects = opcode == LLVMSelect;
  if (!selects && !LLVMIsABinaryOperator(value) && !is_integer_extremum(value))
    return anything;
  Range a = evaluate(guess, facts, LLVMGetOperand(value, selects), depth);
  Range b = evaluate(guess, facts, LLVMGetOperand(value, selects + 1), depth);
  return selects              ? either(a, b)
         : opcode == LLVMCall ? of_extremum(intrinsic_of(value), a, b)
                              : of_binary(value, opcode, a, b);
}

static Range evaluate(const Guess *guess, const Facts *facts, LLVMValueRef value, int depth) {
  Range range = value == guess->phi ? guess->range : range_of(guess->ranges, value);
  if (!LLVMIsAInstruction(value))
    return range;
  if (depth && value != guess->phi && !map_get(&guess->ranges->known, value))
    range = of_instruction(guess, facts, value, depth - 1);
  for (unsigned i = 0; facts && i < facts->count; i++) {
    Fact fact = facts->items[i];
    if (is_about(&fact, value))
      range = constrained(range, fact.predicate, evaluate(guess, NULL, fact.right, depth));
  }
  return range;
}
// NOLINTEND(misc-no-recursion)

// NOLINTNEXTLINE(misc-no-recursion): no deeper than `depth`
static void add_condition(Facts *facts, LLVMValueRef condition, bool holds, Fact edge, int depth) {
  if (LLVMIsAICmpInst(condition) && facts->count < MOST_FACTS) {
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(condition);
    facts->items[facts->count++] =
        (Fact){holds ? predicate : inverse_predicate(predicate), LLVMGetOperand(condition, 0),
               LLVMGetOperand(condition, 1), edge.from, edge.otherwise};
  }
  LLVMValueRef parts[2];
  if (!depth || !split_condition(condition, holds, parts))
    return;
  edge.otherwise = NO_BLOCK; // either part may end a loop, so it has no one exit
  add_condition(facts, parts[0], holds, edge, depth - 1);
  add_condition(facts, parts[1], holds, edge, depth - 1);
}

static void add_edge(Facts *facts, const Cfg *cfg, uint32_t from, uint32_t to) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(cfg->blocks[from]);
  if (!LLVMIsABranchInst(branch) || !LLVMIsConditional(branch))
    return;
  bool holds = LLVMGetSuccessor(branch, 0) == cfg->blocks[to];
  Fact edge = {.from = from, .otherwise = cfg_number(cfg, LLVMGetSuccessor(branch, holds))};
  if (edge.otherwise != to)
    add_condition(facts, LLVMGetCondition(branch), holds, edge, 2);
}

static Facts facts_on_edge(const Ranges *ranges, uint32_t from, uint32_t to) {
  const Cfg *cfg = cfg_of(ranges->unit, ranges->function);
  const Dominators *tree = dominators_of(ranges->unit, ranges->function);
  Facts facts = {0};
  add_edge(&facts, cfg, from, to);
  for (unsigned i = 0; from && i < MOST_DOMINATORS; i++, from = tree->parent[from])
    if (graph_targets(&cfg->predecessors, from).count == 1)
      add_edge(&facts, cfg, tree->parent[from], from);
  return facts;
}

// The innermost loop that holds both ends of an edge.
static uint32_t loop_of_edge(const Loops *loops, uint32_t from, uint32_t to) {
  return is_loop_header(loops, to) && from < to ? loops->outer[to] : loops->innermost[to];
}

static bool block_may_trap(Unit *unit, LLVMBasicBlockRef block) {
  each_instruction(instruction, block) {
    LLVMValueRef callee = LLVMIsACallInst(instruction) ? LLVMGetCalledValue(instruction) : NULL;
    if (callee && (!LLVMIsAFunction(callee) || !LLVMIsDeclaration(callee) || is_trap(unit, callee)))
      return true;
  }
  return false;
}

// An edge counts for the loops around its start, and is taken off those that hold its end too.
static int32_t *count_ways_out(Unit *unit, const Cfg *cfg, const Loops *loops) {
  int32_t *ways = arena_array(&unit->scratch, int32_t, cfg->count);
  for (uint32_t block = 0; block < cfg->count; block++) {
    if (loops->innermost[block] == NO_BLOCK)
      continue;
    Nodes next = graph_targets(&cfg->successors, block);
    ways[loops->innermost[block]] += (int32_t)next.count + block_may_trap(unit, cfg->blocks[block]);
    for (uint32_t i = 0; i < next.count; i++)
      if (loop_of_edge(loops, block, next.items[i]) != NO_BLOCK)
        ways[loop_of_edge(loops, block, next.items[i])]--;
  }
  for (uint32_t block = cfg->count; block--;)
    if (is_loop_header(loops, block) && loops->outer[block] != NO_BLOCK)
      ways[loops->outer[block]] += ways[block];
  return ways;
}

// Whether the loop runs for as long as the fact holds.
static bool is_only_exit(Ranges *ranges, uint32_t header, Fact fact) {
  const Loops *loops = loops_of(ranges->unit, ranges->function);
  if (loops->irreducible || fact.otherwise == NO_BLOCK || loops->innermost[fact.from] != header ||
      loop_of_edge(loops, fact.from, fact.otherwise) == header)
    return false;
  if (!ranges->ways_out)
    ranges->ways_out = count_ways_out(ranges->unit, cfg_of(ranges->unit, ranges->function), loops);
  return ranges->ways_out[header] == 1;
}

// Whether `wide` is at least (or at most) the number that a signed or unsigned test sees in `seen`.
static bool is_beyond(LLVMValueRef wide, LLVMValueRef seen, bool is_signed, bool at_least) {
  if (wide == seen)
    return is_signed;
  if (LLVMIsAConstantInt(wide) && LLVMIsAConstantInt(seen))
    return (is_signed || LLVMConstIntGetSExtValue(seen) >= 0) &&
           LLVMConstIntGetSExtValue(wide) == LLVMConstIntGetSExtValue(seen);
  bool is_sext = LLVMIsASExtInst(wide);
  if ((!is_sext && !LLVMIsAZExtInst(wide)) || LLVMGetOperand(wide, 0) != seen)
    return false;
  // A zero extension is never below the sign extension.
  return is_sext == is_signed || is_sext != at_least || (!is_sext && LLVMGetNNeg(wide));
}

static bool is_less(const Ranges *ranges, const Facts *facts, LLVMValueRef a, LLVMValueRef b) {
  for (unsigned i = 0; i < facts->count; i++) {
    Fact fact = facts->items[i];
    if (fact.predicate == LLVMIntNE && LLVMIsAConstantInt(fact.right) && LLVMIsNull(fact.right))
      fact.predicate = LLVMIntUGT;
    if (unsigned_predicate(fact.predicate) == LLVMIntUGT)
      is_about(&fact, fact.right);
    bool is_signed = is_signed_predicate(fact.predicate);
    if (unsigned_predicate(fact.predicate) == LLVMIntULT &&
        is_beyond(a, fact.left, is_signed, false) && is_beyond(b, fact.right, is_signed, true))
      return true;
  }
  Guess none = {.ranges = ranges};
  return evaluate(&none, facts, a, 0).most < evaluate(&none, facts, b, 0).least;
}

// A phi with one way into its loop, and one way back.
typedef struct Counter {
  LLVMValueRef phi, start, next;
  uint32_t header;
  Facts entering, repeating;
} Counter;

static bool is_invariant(const Ranges *ranges, const Counter *counter, LLVMValueRef value) {
  return !LLVMIsAInstruction(value) ||
         cfg_number(cfg_of(ranges->unit, ranges->function), LLVMGetInstructionParent(value)) <
             counter->header;
}

// LLVM ends a counted loop when the counter equals a limit. Until then the counter is short of the
// limit, if it starts so and takes single steps, or if the loop has no other end.
static bool stays_short(Ranges *ranges, const Counter *counter, Fact fact, int64_t step) {
  if (!step || step < -LONGEST_STEP || step > LONGEST_STEP ||
      !is_within(range_of(ranges, fact.right), limits))
    return false;
  return is_only_exit(ranges, counter->header, fact) ||
         (step == 1 && is_less(ranges, &counter->entering, counter->start, fact.right)) ||
         (step == -1 && is_less(ranges, &counter->entering, fact.right, counter->start));
}

static void add_fact(Facts *facts, LLVMIntPredicate predicate, LLVMValueRef a, LLVMValueRef b) {
  if (facts->count < COUNT_OF(facts->items))
    facts->items[facts->count++] = (Fact){predicate, a, b, 0, NO_BLOCK};
}

// Adds what follows from the counter's steady steps.
static void deduce_facts(Ranges *ranges, Counter *counter) {
  LLVMValueRef next = counter->next, phi = counter->phi;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(next);
  if (opcode != LLVMAdd && opcode != LLVMSub)
    return;
  unsigned place = opcode == LLVMAdd && LLVMGetOperand(next, 1) == phi;
  LLVMValueRef step = LLVMGetOperand(next, !place);
  if (LLVMGetOperand(next, place) != phi || !is_invariant(ranges, counter, step))
    return;
  int64_t amount = opcode == LLVMAdd && LLVMIsAConstantInt(step) ? range_of(ranges, step).most : 0;
  Facts *facts = &counter->repeating;
  for (Fact *fact = facts->items; fact < facts->items + facts->count; fact++) {
    if (!(is_about(fact, next) || is_about(fact, phi)) ||
        !is_invariant(ranges, counter, fact->right))
      continue;
    if (fact->predicate == LLVMIntNE && stays_short(ranges, counter, *fact, amount)) {
      fact->predicate = amount > 0 ? LLVMIntSLT : LLVMIntSGT;
      LLVMIntPredicate or_equal = amount > 0 ? LLVMIntSLE : LLVMIntSGE;
      add_fact(&counter->entering, fact->left == next ? fact->predicate : or_equal, counter->start,
               fact->right);
      return;
    }
    // The test before a loop is usually on the narrow values.
    if (is_less(ranges, &counter->entering, counter->start, fact->right))
      add_fact(&counter->entering, LLVMIntSLT, counter->start, fact->right);
    else if (is_less(ranges, &counter->entering, fact->right, counter->start))
      add_fact(&counter->entering, LLVMIntSGT, counter->start, fact->right);
    // A step away from the only exit would repeat until it overflowed, which nsw rules out.
    if (is_signed_predicate(fact->predicate) && LLVMGetNSW(next) &&
        is_only_exit(ranges, counter->header, *fact)) {
      bool rises = fact->predicate == LLVMIntSLT || fact->predicate == LLVMIntSLE;
      add_fact(facts, rises ? LLVMIntSGE : LLVMIntSLE, next, phi);
      return;
    }
  }
}

static Range of_counter(Ranges *ranges, Counter *counter) {
  static const Range reaches[] = {
      {0, 0},          {INT32_MIN, INT32_MIN},  {UINT32_MAX, UINT32_MAX},
      {0, UINT32_MAX}, {INT32_MIN, UINT32_MAX}, {INT64_MAX, INT64_MAX}};
  deduce_facts(ranges, counter);
  Range start = evaluate(&(Guess){.ranges = ranges}, &counter->entering, counter->start, 0);
  for (size_t i = 0; i < COUNT_OF(reaches) && !is_within(anything, start); i++) {
    Guess guess = {ranges, counter->phi, either(start, reaches[i])};
    Range next = evaluate(&guess, &counter->repeating, counter->next, MOST_DEPTH);
    if (is_within(next, guess.range))
      return either(start, next);
  }
  return anything;
}

static Range of_phi(Ranges *ranges, LLVMValueRef phi) {
  const Cfg *cfg = cfg_of(ranges->unit, ranges->function);
  uint32_t block = cfg_number(cfg, LLVMGetInstructionParent(phi));
  unsigned count = LLVMCountIncoming(phi);
  for (unsigned back = 0; count == 2 && back < count; back++) {
    uint32_t latch = cfg_number(cfg, LLVMGetIncomingBlock(phi, back));
    uint32_t entry = cfg_number(cfg, LLVMGetIncomingBlock(phi, !back));
    if (entry < block && latch >= block && latch != NO_BLOCK)
      return of_counter(ranges, &(Counter){phi, LLVMGetIncomingValue(phi, !back),
                                           LLVMGetIncomingValue(phi, back), block,
                                           facts_on_edge(ranges, entry, block),
                                           facts_on_edge(ranges, latch, block)});
  }
  Range range = range_of(ranges, LLVMGetIncomingValue(phi, 0));
  for (unsigned i = 1; i < count; i++)
    range = either(range, range_of(ranges, LLVMGetIncomingValue(phi, i)));
  return range;
}

void ranges_visit(Ranges *ranges, LLVMValueRef instruction) {
  Arena *arena = &ranges->unit->scratch;
  Range range = LLVMIsAPHINode(instruction)
                    ? of_phi(ranges, instruction)
                    : of_instruction(&(Guess){.ranges = ranges}, NULL, instruction, 0);
  if (!is_within(anything, range))
    map_put(arena, &ranges->known, instruction, arena_copy(arena, &range, sizeof range));
}
