// A value has a LiveRange for each set of lanes that its uses take. Where it is not live into a
// block, it is live into none that the block dominates, so the walk over the dominator tree that
// fills the sets goes little further than the value lives.
#include "analysis/live_lanes.h"

#include "analysis/liveness.h"
#include "analysis/loops.h"
#include "utils/sorted.h"

typedef struct LaneRange {
  Lanes lanes;
  LiveRange range;
} LaneRange;
typedef Vec(LaneRange) LaneRanges;

typedef struct LastUse {
  LLVMValueRef user;
  UsedValue operand;
} LastUse;

// A walk up through a block.
typedef struct Scan {
  Unit *unit;
  Arena *arena;
  LiveLanes *live;
  LiveSet *phi_operands; // by block: what its successors' phis take from it
  Lanes *lanes;          // by value: those that are live at this point
  uint64_t words;
  const Loops *loops;
  Lanes *found; // by block: those of the value whose sets are being filled
  bool lists_last_uses;
  Vec(LastUse) last_uses; // the last first
} Scan;

// A variable's address, or a constant offset from it, needs no register.
static bool is_fixed_address(LLVMValueRef value) {
  if (LLVMIsAGetElementPtrInst(value)) {
    for (int i = LLVMGetNumOperands(value) - 1; i > 0; i--)
      if (!LLVMIsAConstant(LLVMGetOperand(value, (unsigned)i)))
        return false;
    value = LLVMGetOperand(value, 0);
  }
  return LLVMIsAConstant(value) || LLVMIsAAllocaInst(value);
}

// 0 for a value that takes no register.
static uint32_t tracked_number(const UsedLanes *used, LLVMValueRef value) {
  return is_fixed_address(value) ? 0 : used_number(used, value);
}

static uint32_t home_of(const Cfg *cfg, LLVMValueRef value) {
  return LLVMIsAInstruction(value) ? cfg_number(cfg, LLVMGetInstructionParent(value)) : 0;
}

static void add_use(Arena *arena, LaneRanges *ranges, Lanes lanes, uint32_t home, uint32_t order) {
  uint32_t i = 0;
  while (i < ranges->count && ranges->items[i].lanes != lanes)
    i++;
  if (i == ranges->count)
    vec_push(arena, ranges, (LaneRange){lanes, {.home = home}});
  vec_push(arena, &ranges->items[i].range.uses, order);
}

static void note_uses(Scan *scan, const Dominators *tree, LaneRanges *ranges, UsedValue user) {
  const Cfg *cfg = scan->live->cfg;
  bool is_phi = LLVMIsAPHINode(user.value);
  LLVMBasicBlockRef own = LLVMGetInstructionParent(user.value);
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(user.value); i < count; i++) {
    LLVMValueRef value = LLVMGetOperand(user.value, i);
    if (!is_phi && LLVMIsAInstruction(value) && LLVMGetInstructionParent(value) == own)
      continue;
    uint32_t number = tracked_number(scan->live->used, value);
    uint32_t block =
        number ? cfg_number(cfg, is_phi ? LLVMGetIncomingBlock(user.value, i) : own) : NO_BLOCK;
    Lanes lanes = block != NO_BLOCK ? operand_lanes(user.value, i, user.lanes) : 0;
    if (lanes && is_phi)
      vec_push(scan->arena, &scan->phi_operands[block], (UsedValue){value, lanes});
    if (lanes && home_of(cfg, value) != block)
      add_use(scan->arena, &ranges[number], lanes, home_of(cfg, value), tree->order[block]);
  }
}

// What is defined above a loop is equally live all through it, so only the outermost one is asked.
// `found` has the lanes of the blocks that dominate this one.
static Lanes lanes_into(const Liveness *liveness, const Loops *loops, const LaneRanges *ranges,
                        const Lanes *found, uint32_t block) {
  uint32_t loop = is_loop_header(loops, block) ? loops->outer[block] : loops->innermost[block];
  if (loop != NO_BLOCK && strictly_dominates(liveness->tree, ranges->items->range.home, loop))
    return found[loop];
  Lanes lanes = 0;
  vec_each(each, ranges)
    if (each->lanes & ~lanes && is_live_in(liveness, &each->range, block))
      lanes |= each->lanes;
  return lanes;
}

static void fill_live_sets(Scan *scan, const Liveness *liveness, const uint32_t *preorder,
                           LLVMValueRef value, const LaneRanges *ranges) {
  const Dominators *tree = liveness->tree;
  vec_each(each, ranges)
    sort_indices(&each->range.uses);
  uint32_t home = ranges->items->range.home;
  for (uint32_t at = tree->order[home] + 1; at < tree->order[home] + tree->size[home];) {
    uint32_t block = preorder[at];
    Lanes lanes = scan->found[block] =
        lanes_into(liveness, scan->loops, ranges, scan->found, block);
    if (lanes)
      vec_push(scan->arena, &scan->live->live_in[block], (UsedValue){value, lanes});
    at += lanes ? 1 : tree->size[block];
  }
}

static void find_live_sets(Scan *scan, const Liveness *liveness) {
  const UsedLanes *used = scan->live->used;
  const Cfg *cfg = liveness->cfg;
  LaneRanges *ranges = arena_array(scan->arena, LaneRanges, used->values.count);
  for (uint32_t i = 1; i < used->values.count; i++)
    if (LLVMIsAInstruction(used->values.items[i].value))
      note_uses(scan, liveness->tree, ranges, used->values.items[i]);
  uint32_t *preorder = arena_array(scan->arena, uint32_t, cfg->count);
  for (uint32_t block = 0; block < cfg->count; block++)
    preorder[liveness->tree->order[block]] = block;
  for (uint32_t i = 1; i < used->values.count; i++)
    if (ranges[i].count)
      fill_live_sets(scan, liveness, preorder, used->values.items[i].value, &ranges[i]);
}

static uint64_t words_of_type(const Unit *unit, LLVMTypeRef type) {
  if (type == unit->i32 || !LLVMTypeIsSized(type))
    return !is_void(type);
  return (size_of(unit, type) + sizeof(uint32_t) - 1) / sizeof(uint32_t);
}

static uint64_t words_of(const Unit *unit, LLVMTypeRef type, Lanes lanes) {
  if (!lanes || (!is_vector(type) && !is_aggregate(type)))
    return lanes ? words_of_type(unit, type) : 0;
  uint64_t count = member_count(type);
  uint64_t words = 0;
  for (uint64_t i = 0; i < count && (i < LAST_LANE || is_struct(type)); i++)
    if (lanes & lane_bit(i))
      words += words_of_type(unit, member_type(type, i));
  if (lanes & lane_bit(LAST_LANE) && !is_struct(type))
    words += (count - LAST_LANE) * words_of_type(unit, member_type(type, 0));
  return words;
}

// Returns those of the lanes that were not live yet.
static Lanes make_live(Scan *scan, UsedValue more) {
  uint32_t number = tracked_number(scan->live->used, more.value);
  Lanes added = number ? more.lanes & ~scan->lanes[number] : 0;
  scan->lanes[number] |= added;
  scan->words += words_of(scan->unit, LLVMTypeOf(more.value), added);
  return added;
}

static void make_dead(Scan *scan, uint32_t number) {
  LLVMValueRef value = scan->live->used->values.items[number].value;
  scan->words -= words_of(scan->unit, LLVMTypeOf(value), scan->lanes[number]);
  scan->lanes[number] = 0;
}

static void note_pressure(Scan *scan, LLVMValueRef instruction) {
  if (scan->words >= scan->live->peak.words)
    scan->live->peak = (Pressure){instruction, scan->words};
}

static void step_over(Scan *scan, UsedValue user) {
  LLVMValueRef callee =
      LLVMIsACallInst(user.value) ? LLVMIsAFunction(LLVMGetCalledValue(user.value)) : NULL;
  if (callee && !LLVMIsDeclaration(callee))
    vec_push(scan->arena, &scan->live->calls, (Pressure){user.value, scan->words});
  for (unsigned i = (unsigned)LLVMGetNumOperands(user.value); i--;) {
    LLVMValueRef value = LLVMGetOperand(user.value, i);
    if (LLVMIsAConstant(value))
      continue;
    Lanes last = make_live(scan, (UsedValue){value, operand_lanes(user.value, i, user.lanes)});
    if (last && scan->lists_last_uses)
      vec_push(scan->arena, &scan->last_uses, (LastUse){user.value, {value, last}});
  }
  note_pressure(scan, user.value);
}

static void scan_block(Scan *scan, uint32_t block) {
  const LiveLanes *live = scan->live;
  Nodes successors = graph_targets(&live->cfg->successors, block);
  vec_each(successor, &successors)
    vec_each(value, &live->live_in[*successor])
      make_live(scan, *value);
  vec_each(value, &scan->phi_operands[block])
    make_live(scan, *value);
  for (LLVMValueRef at = LLVMGetLastInstruction(live->cfg->blocks[block]); at;
       at = LLVMGetPreviousInstruction(at)) {
    uint32_t number = used_number(live->used, at);
    if (number)
      make_dead(scan, number);
    if (number && !LLVMIsAPHINode(at))
      step_over(scan, live->used->values.items[number]);
  }
  vec_each(value, &live->live_in[block])
    make_dead(scan, used_number(live->used, value->value));
}

// The entry comes last, since it leaves the parameters live.
static Scan scan_function(Unit *unit, Arena *arena, LLVMValueRef function, bool lists_last_uses) {
  const Liveness *liveness = liveness_of(unit, function);
  LiveLanes *live = arena_new(arena, LiveLanes);
  *live = (LiveLanes){liveness->cfg, lanes_used_in(unit, function),
                      .live_in = arena_array(arena, LiveSet, liveness->cfg->count)};
  Scan scan = {unit,
               arena,
               live,
               arena_array(arena, LiveSet, live->cfg->count),
               arena_array(arena, Lanes, live->used->values.count),
               .loops = loops_of(unit, function),
               .found = arena_array(arena, Lanes, live->cfg->count),
               .lists_last_uses = lists_last_uses};
  find_live_sets(&scan, liveness);
  for (uint32_t block = live->cfg->count; block--;)
    scan_block(&scan, block);
  return scan;
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  return scan_function(unit, arena, function, false).live;
}

static void print(Unit *unit, const void *result, FILE *out) {
  const LiveLanes *live = result;
  Scan scan = scan_function(unit, &unit->scratch, live->used->function, true);
  for (uint32_t block = 0; block < live->cfg->count; block++) {
    fputs("  into ", out);
    cfg_print_block(live->cfg, block, out);
    fputc(':', out);
    vec_each(value, &live->live_in[block]) {
      fputc(' ', out);
      print_lanes(unit, *value, out);
    }
    fputc('\n', out);
    while (scan.last_uses.count && home_of(live->cfg, vec_last(&scan.last_uses).user) == block) {
      LastUse last = vec_pop(&scan.last_uses);
      fputs("    last use of ", out);
      print_lanes(unit, last.operand, out);
      fprintf(out, ": %s\n", value_text(&unit->scratch, last.user));
    }
  }
  fprintf(out, "  at most %llu live, before: %s\n", (unsigned long long)live->peak.words,
          value_text(&unit->scratch, live->peak.instruction));
}

const Analysis live_lanes_analysis = {.name = "live-lanes",
                                      .reads = ASPECT_BLOCKS | ASPECT_INSTRUCTIONS,
                                      .compute = compute,
                                      .print = print};
