// Holds analysis/live_lanes.h to a plain iterative solver, on seeded random functions whose graphs
// include irreducible ones.
#include "analysis/live_lanes.h"

#include "analysis/loops.h"
#include "plugin/options.h"
#include "utils/llvm/extras.h"

#include <assert.h>

enum { SEEDS = 1500, MOST_BLOCKS = 12, VARIABLES = 4, WIDTH = 4, MOST_VALUES = 1024 };

typedef struct Generator {
  Unit *unit;
  uint64_t state;
  LLVMTypeRef vector;
  LLVMValueRef out, slots[VARIABLES];
} Generator;

static unsigned below(Generator *g, unsigned bound) {
  g->state = g->state * 6364136223846793005U + 1442695040888963407U;
  return (unsigned)(g->state >> 33) % bound;
}

static LLVMValueRef any_number(Generator *g, unsigned bound) {
  return LLVMConstInt(g->unit->i32, below(g, bound), false);
}

static LLVMValueRef any_vector(Generator *g) {
  return LLVMBuildLoad2(g->unit->builder, g->vector, g->slots[below(g, VARIABLES)], "");
}

static LLVMValueRef any_lane(Generator *g) {
  LLVMValueRef vector = any_vector(g);
  return LLVMBuildExtractElement(g->unit->builder, vector, any_number(g, WIDTH), "");
}

static void add_statement(Generator *g) {
  LLVMBuilderRef builder = g->unit->builder;
  LLVMValueRef value = any_vector(g);
  LLVMValueRef mask[WIDTH];
  switch (below(g, 4)) {
  case 0:
    value = LLVMBuildAdd(builder, value, any_vector(g), "");
    break;
  case 1:
    mask[0] = any_lane(g);
    value = LLVMBuildInsertElement(builder, value, mask[0], any_number(g, WIDTH), "");
    break;
  case 2:
    for (unsigned i = 0; i < WIDTH; i++)
      mask[i] = any_number(g, 2 * WIDTH);
    value = LLVMBuildShuffleVector(builder, value, any_vector(g), LLVMConstVector(mask, WIDTH), "");
    break;
  default:
    LLVMBuildStore(builder, any_lane(g), g->out);
  }
  LLVMBuildStore(builder, value, g->slots[below(g, VARIABLES)]);
}

static void add_terminator(Generator *g, LLVMBasicBlockRef *blocks, unsigned count) {
  LLVMBuilderRef builder = g->unit->builder;
  unsigned kind = below(g, 6);
  LLVMBasicBlockRef first = blocks[below(g, count)];
  LLVMBasicBlockRef second = blocks[below(g, count)];
  if (kind == 0)
    LLVMBuildRetVoid(builder);
  else if (kind == 1)
    LLVMBuildBr(builder, first);
  else
    LLVMBuildCondBr(builder, LLVMBuildIsNull(builder, any_lane(g), ""), first, second);
}

// Written with variables, which promotion turns into webs of phis.
static LLVMValueRef random_function(Unit *unit, uint64_t seed) {
  Generator g = {unit, seed, .vector = LLVMVectorType(unit->i32, WIDTH)};
  LLVMTypeRef parameters[] = {LLVMPointerTypeInContext(unit->llvm, SPACE_GLOBAL), g.vector};
  LLVMValueRef function = LLVMAddFunction(
      unit->module, "", LLVMFunctionType(LLVMVoidTypeInContext(unit->llvm), parameters, 2, false));
  g.out = LLVMGetParam(function, 0);
  LLVMPositionBuilderAtEnd(unit->builder, LLVMAppendBasicBlockInContext(unit->llvm, function, ""));
  for (unsigned i = 0; i < VARIABLES; i++) {
    g.slots[i] = LLVMBuildAlloca(unit->builder, g.vector, "");
    LLVMBuildStore(unit->builder, LLVMGetParam(function, 1), g.slots[i]);
  }
  LLVMBasicBlockRef blocks[MOST_BLOCKS];
  unsigned count = 1 + below(&g, MOST_BLOCKS);
  for (unsigned i = 0; i < count; i++)
    blocks[i] = LLVMAppendBasicBlockInContext(unit->llvm, function, "");
  LLVMBuildBr(unit->builder, blocks[0]);
  for (unsigned i = 0; i < count; i++) {
    LLVMPositionBuilderAtEnd(unit->builder, blocks[i]);
    for (unsigned left = below(&g, 5); left; left--)
      add_statement(&g);
    add_terminator(&g, blocks, count);
  }
  llvm_promote_allocas(function);
  return function;
}

typedef struct Set {
  uint8_t lanes[MOST_VALUES];
} Set;

typedef struct Solver {
  Arena *arena;
  const Cfg *cfg;
  Map numbers;
  LLVMValueRef values[MOST_VALUES];
  Set after_phis[MOST_BLOCKS + 1];
  uint64_t peak;
} Solver;

// Number 0 collects the constants and the blocks.
static uint8_t *lanes_in(Solver *solver, Set *set, LLVMValueRef value) {
  if (!LLVMIsAInstruction(value) && !LLVMIsAArgument(value))
    return &set->lanes[0];
  MapValue *number = map_entry(solver->arena, &solver->numbers, (uintptr_t)value);
  if (!number->number)
    number->number = solver->numbers.count;
  assert(number->number < MOST_VALUES);
  solver->values[number->number] = value;
  return &set->lanes[number->number];
}

static unsigned index_of(LLVMValueRef instruction, unsigned operand) {
  return (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(instruction, operand));
}

static void read_lane(Solver *solver, Set *live, LLVMValueRef instruction, unsigned lane) {
  unsigned operand = 0;
  if (LLVMIsAExtractElementInst(instruction)) {
    lane = index_of(instruction, 1);
  } else if (LLVMIsAInsertElementInst(instruction)) {
    operand = lane == index_of(instruction, 2);
    lane = operand ? 0 : lane;
  } else if (LLVMIsAShuffleVectorInst(instruction)) {
    operand = (unsigned)LLVMGetMaskValue(instruction, lane) / WIDTH;
    lane = (unsigned)LLVMGetMaskValue(instruction, lane) % WIDTH;
  } else {
    for (operand = 1; (int)operand < LLVMGetNumOperands(instruction); operand++)
      *lanes_in(solver, live, LLVMGetOperand(instruction, operand)) |= 1U << lane;
    operand = 0;
  }
  if (LLVMGetNumOperands(instruction))
    *lanes_in(solver, live, LLVMGetOperand(instruction, operand)) |= 1U << lane;
}

static void measure(Solver *solver, const Set *live) {
  uint64_t words = 0;
  for (unsigned i = 1; i <= solver->numbers.count; i++)
    words += (uint64_t)__builtin_popcount(live->lanes[i]) *
             (is_pointer(LLVMTypeOf(solver->values[i])) ? 2 : 1);
  solver->peak = words > solver->peak ? words : solver->peak;
}

static Set live_into(Solver *solver, uint32_t block) {
  Set live = solver->after_phis[block];
  each_instruction(phi, solver->cfg->blocks[block])
    if (LLVMIsAPHINode(phi))
      *lanes_in(solver, &live, phi) = 0;
  return live;
}

static void add_edge(Solver *solver, Set *live, uint32_t from, uint32_t to) {
  Set into = live_into(solver, to);
  for (unsigned i = 1; i <= solver->numbers.count; i++)
    live->lanes[i] |= into.lanes[i];
  each_instruction(phi, solver->cfg->blocks[to])
    for (unsigned i = 0; LLVMIsAPHINode(phi) && i < LLVMCountIncoming(phi); i++)
      if (LLVMGetIncomingBlock(phi, i) == solver->cfg->blocks[from]) {
        uint8_t lanes = *lanes_in(solver, &solver->after_phis[to], phi);
        *lanes_in(solver, live, LLVMGetIncomingValue(phi, i)) |= lanes;
      }
}

static bool update(Solver *solver, uint32_t block) {
  Set live = {0};
  Nodes successors = graph_targets(&solver->cfg->successors, block);
  vec_each(successor, &successors)
    add_edge(solver, &live, block, *successor);
  for (LLVMValueRef at = LLVMGetLastInstruction(solver->cfg->blocks[block]);
       at && !LLVMIsAPHINode(at); at = LLVMGetPreviousInstruction(at)) {
    unsigned wanted = is_void(LLVMTypeOf(at)) ? 1 : *lanes_in(solver, &live, at);
    *lanes_in(solver, &live, at) = 0;
    for (unsigned lane = 0; lane < WIDTH; lane++)
      if (wanted >> lane & 1)
        read_lane(solver, &live, at, lane);
    measure(solver, &live);
  }
  live.lanes[0] = 0;
  bool changed = memcmp(&live, &solver->after_phis[block], sizeof live) != 0;
  solver->after_phis[block] = live;
  return changed;
}

static void check(Unit *unit, LLVMValueRef function) {
  Solver solver = {.arena = &unit->scratch, .cfg = cfg_of(unit, function)};
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t block = solver.cfg->count; block--;)
      changed |= update(&solver, block);
  }
  const LiveLanes *live = live_lanes_of(unit, function);
  assert(live->peak.words == solver.peak);
  for (uint32_t block = 1; block < solver.cfg->count; block++) {
    Set found = {0};
    vec_each(value, &live->live_in[block])
      *lanes_in(&solver, &found, value->value) = (uint8_t)value->lanes;
    Set expected = live_into(&solver, block);
    assert(memcmp(&found, &expected, sizeof found) == 0);
  }
}

int main(void) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("random", context);
  LLVMSetTarget(module, "spirv64");
  Unit unit;
  unit_open(&unit, module, &default_options, stderr);
  unsigned irreducible = 0;
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    LLVMValueRef function = random_function(&unit, seed);
    irreducible += loops_of(&unit, function)->irreducible;
    check(&unit, function);
    arena_reset(&unit.scratch);
  }
  assert(irreducible > SEEDS / 20);
  analysis_invalidate(&unit, NULL, ASPECT_NONE);
  unit_close(&unit);
  LLVMContextDispose(context);
  return 0;
}
