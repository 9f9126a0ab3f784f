#include "analysis/uniformity/dependences.h"

#include "analysis/dominators.h"
#include "analysis/loops.h"

typedef struct Builder {
  Unit *unit;
  Arena *arena;   // for the result
  Arena *scratch; // for the rest
  const Map *known;
  Dependences *result;
  const Loops *loops;
  Edges edges;
  Map memory;       // pointer -> the node of the private memory that it is an offset into
  uint32_t *tangle; // by block: the node of its irreducible component, if it is in one
  uint32_t block;
  uint32_t returns;
} Builder;

static uint32_t node_of(Builder *builder, LLVMValueRef value) {
  Dependences *result = builder->result;
  MapValue *node = map_entry(builder->arena, &result->nodes, (uintptr_t)value);
  if (!node->number) {
    node->number = result->causes.count;
    vec_push(builder->arena, &result->causes, 0);
  }
  return (uint32_t)node->number;
}

static void flows(Builder *builder, uint32_t from, uint32_t to) {
  if (from != NODE_NONE && to != NODE_NONE)
    vec_push(builder->scratch, &builder->edges, (Edge){from, to});
}

static void seed(Builder *builder, uint32_t node, Causes causes) {
  builder->result->causes.items[node] |= causes;
}

// The innermost loop around `*inside` that does not hold `*outside`, or NO_BLOCK. Both start as
// loops of blocks, and move outward with each call.
static uint32_t next_loop_left(const Loops *loops, uint32_t *inside, uint32_t *outside) {
  while (*inside != *outside && *inside != NO_BLOCK) {
    if (*outside != NO_BLOCK && loops->depth[*outside] > loops->depth[*inside]) {
      *outside = loops->outer[*outside];
      continue;
    }
    uint32_t left = *inside;
    *inside = loops->outer[left];
    return left;
  }
  return NO_BLOCK;
}

#define each_loop_left(loop, loops, from, to)                                                      \
  for (uint32_t inside_ = (loops)->innermost[from],                                                \
                outside_ = (to) == NO_BLOCK ? NO_BLOCK : (loops)->innermost[to], loop;             \
       (loop = next_loop_left(loops, &inside_, &outside_)) != NO_BLOCK;)

// Work-items that leave a loop in different iterations take different values out of it.
static void take_operand(Builder *builder, LLVMValueRef operand, uint32_t node) {
  if (LLVMIsAConstant(operand))
    seed(builder, node, source_in_constant(operand));
  else if (LLVMIsAInstruction(operand) || LLVMIsAArgument(operand))
    flows(builder, node_of(builder, operand), node);
  if (!builder->loops->deepest || !LLVMIsAInstruction(operand))
    return;
  uint32_t home = cfg_number(builder->result->control->cfg, LLVMGetInstructionParent(operand));
  if (home != NO_BLOCK)
    each_loop_left(loop, builder->loops, home, builder->block)
        flows(builder, fact_node(loop, FACT_LOOP_EXIT), node);
}

static void take_operands(Builder *builder, LLVMValueRef instruction, uint32_t node) {
  for (int i = LLVMGetNumOperands(instruction); i--;)
    take_operand(builder, LLVMGetOperand(instruction, (unsigned)i), node);
}

static bool may_be_private(LLVMValueRef value) {
  return is_pointer(LLVMTypeOf(value)) && !LLVMIsAConstant(value) &&
         (space_of(value) == SPACE_FUNCTION || space_of(value) == SPACE_GENERIC);
}

static uint32_t memory_of(const Builder *builder, LLVMValueRef pointer) {
  return may_be_private(pointer) ? (uint32_t)map_get_number(&builder->memory, pointer) : NODE_NONE;
}

// `memory` is NODE_ESCAPED when the pointer's target is unknown.
static void point_into(Builder *builder, LLVMValueRef pointer, uint32_t memory) {
  map_put_number(builder->scratch, &builder->memory, pointer, memory);
  if (memory == NODE_ESCAPED)
    flows(builder, memory, node_of(builder, pointer));
}

static void let_escape(Builder *builder, LLVMValueRef pointer) {
  uint32_t memory = memory_of(builder, pointer);
  flows(builder, memory, NODE_ESCAPED);
  flows(builder, NODE_ESCAPED, memory);
}

static void write_memory(Builder *builder, uint32_t memory, uint32_t writer) {
  builder->result->writes_escaped |= memory == NODE_ESCAPED;
  flows(builder, writer, memory);
  flows(builder, fact_node(builder->block, FACT_RUNS), memory);
}

// Passes on to `node` the causes that a callee has stated in terms of its parameters.
static void take_arguments(Builder *builder, LLVMValueRef call, Causes causes, uint32_t node) {
  seed(builder, node, causes & VARIES);
  for (unsigned i = 0, count = LLVMGetNumArgOperands(call); i < count; i++)
    if (causes & parameter_cause(i))
      take_operand(builder, LLVMGetOperand(call, i), node);
}

static void add_function_call(Builder *builder, LLVMValueRef call, uint32_t node) {
  const FunctionUniformity *known = map_get(builder->known, LLVMGetCalledValue(call));
  const Dependences *callee = known ? known->dependences : NULL;
  uint32_t first = builder->result->causes.count;
  vec_push(builder->arena, &builder->result->calls, (CallNodes){call, first});
  unsigned count = LLVMGetNumArgOperands(call);
  for (unsigned i = 0; i < count; i++)
    vec_push(builder->arena, &builder->result->causes, 0);
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef argument = LLVMGetOperand(call, i);
    take_operand(builder, argument, first + i);
    if (may_be_private(argument) && !attribute_of(call, i + 1, "byval"))
      let_escape(builder, argument);
  }
  take_arguments(builder, call, callee ? callee->causes.items[NODE_RESULT] : VARIES, node);
  if (!callee || callee->writes_escaped) {
    take_arguments(builder, call, callee ? callee->causes.items[NODE_ESCAPED] : VARIES,
                   NODE_ESCAPED);
    write_memory(builder, NODE_ESCAPED, NODE_NONE);
  }
}

static void add_call(Builder *builder, LLVMValueRef call, uint32_t node) {
  LLVMValueRef function = LLVMIsAFunction(LLVMGetCalledValue(call));
  if (function && !LLVMIsDeclaration(function)) {
    add_function_call(builder, call, node);
    return;
  }
  Source source = source_in_call(builder->unit, call);
  seed(builder, node, source.variance);
  if (!source.ignores_operands)
    take_operands(builder, call, node);
  for (unsigned i = 0, count = LLVMGetNumArgOperands(call); i < count; i++) {
    LLVMValueRef argument = LLVMGetOperand(call, i);
    if (may_be_private(argument) && !(function && attribute_of(function, i + 1, "readonly")))
      write_memory(builder, memory_of(builder, argument), node);
    if (is_pointer(LLVMTypeOf(call)))
      let_escape(builder, argument);
  }
}

// A later operand of a phi has not been placed yet, so escapes are found once all have been.
static void find_escapes(Builder *builder, LLVMValueRef instruction) {
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMStore:
    let_escape(builder, LLVMGetOperand(instruction, 0));
    return;
  case LLVMLoad:
  case LLVMGetElementPtr:
  case LLVMAddrSpaceCast:
  case LLVMICmp:
  case LLVMCall:
    return;
  default:
    for (int i = LLVMGetNumOperands(instruction); i--;)
      let_escape(builder, LLVMGetOperand(instruction, (unsigned)i));
  }
}

static void place_pointer(Builder *builder, LLVMValueRef pointer, LLVMOpcode opcode) {
  if (opcode == LLVMAlloca)
    point_into(builder, pointer, node_of(builder, pointer));
  else if (opcode == LLVMGetElementPtr || opcode == LLVMAddrSpaceCast)
    point_into(builder, pointer, memory_of(builder, LLVMGetOperand(pointer, 0)));
  else
    point_into(builder, pointer, NODE_ESCAPED);
}

static void add_instruction(Builder *builder, LLVMValueRef instruction) {
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  uint32_t node = node_of(builder, instruction);
  if (may_be_private(instruction))
    place_pointer(builder, instruction, opcode);
  if (opcode == LLVMCall)
    add_call(builder, instruction, node);
  else
    take_operands(builder, instruction, node);
  flows(builder, builder->tangle[builder->block], node);
  switch (opcode) {
  case LLVMPHI:
    flows(builder, fact_node(builder->block, FACT_ARRIVAL), node);
    return;
  case LLVMStore:
    write_memory(builder, memory_of(builder, LLVMGetOperand(instruction, 1)), node);
    return;
  case LLVMAtomicRMW:
  case LLVMAtomicCmpXchg:
  case LLVMVAArg:
    seed(builder, node, VARIES);
    return;
  case LLVMLoad:
    seed(builder, node, LLVMGetOrdering(instruction) == LLVMAtomicOrderingNotAtomic ? 0 : VARIES);
    return;
  case LLVMRet:
    flows(builder, node, NODE_RESULT);
    flows(builder, builder->returns > 1 ? fact_node(builder->block, FACT_RUNS) : NODE_NONE,
          NODE_RESULT);
    return;
  default:
    return;
  }
}

static void add_block(Builder *builder, uint32_t block) {
  const Control *control = builder->result->control;
  builder->block = block;
  each_instruction(instruction, control->cfg->blocks[block])
    add_instruction(builder, instruction);
  Nodes decided = graph_targets(&control->decided, block);
  vec_each(other, &decided) {
    flows(builder, fact_node(block, FACT_BRANCH), fact_node(*other, FACT_RUNS));
    flows(builder, fact_node(block, FACT_RUNS), fact_node(*other, FACT_RUNS));
  }
  if (graph_targets(&control->cfg->predecessors, block).count > 1) {
    flows(builder, NODE_ALL_JOINS, fact_node(block, FACT_ARRIVAL));
    flows(builder, fact_node(block, FACT_ARRIVAL), builder->tangle[block]);
    flows(builder, builder->tangle[block], fact_node(block, FACT_ARRIVAL));
  }
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(control->cfg->blocks[block]);
  if (!branch_condition(terminator))
    return;
  flows(builder, node_of(builder, terminator), fact_node(block, FACT_BRANCH));
  flows(builder, fact_node(block, FACT_BRANCH), builder->tangle[block]);
  each_loop_left(loop, builder->loops, block, control->meeting[block])
      flows(builder, fact_node(block, FACT_BRANCH), fact_node(loop, FACT_LOOP_EXIT));
}

// A tangle is a cycle with several entries, in which iterations are not defined. If work-items
// diverge in it, or on their way into it, everything in it varies.
static void find_tangles(Builder *builder) {
  const Cfg *cfg = builder->result->control->cfg;
  builder->tangle = arena_array(builder->scratch, uint32_t, cfg->count);
  if (!builder->loops->irreducible)
    return;
  const Dominators *tree = dominators_of(builder->unit, builder->result->function);
  const uint32_t *component = graph_components(builder->scratch, &cfg->successors);
  bool *is_tangled = arena_array(builder->scratch, bool, cfg->count);
  for (uint32_t block = 0; block < cfg->count; block++) {
    Nodes successors = graph_targets(&cfg->successors, block);
    vec_each(successor, &successors)
      is_tangled[component[block]] |= *successor < block && !dominates(tree, *successor, block);
  }
  for (uint32_t block = 0; block < cfg->count; block++)
    if (is_tangled[component[block]])
      builder->tangle[block] = fact_node(component[block], FACT_TANGLE);
}

static void add_parameters(Builder *builder, LLVMValueRef function) {
  bool from_host = is_kernel(function) && !LLVMGetFirstUse(function);
  for (unsigned i = 0, count = LLVMCountParams(function); i < count; i++) {
    LLVMValueRef parameter = LLVMGetParam(function, i);
    uint32_t node = node_of(builder, parameter);
    seed(builder, node, from_host ? 0 : parameter_cause(i));
    if (may_be_private(parameter))
      point_into(builder, parameter, attribute_of(function, i + 1, "byval") ? node : NODE_ESCAPED);
  }
}

// The joins of a branch are found only once it may diverge.
static Nodes arrivals_after(Joins *joins, Indices *found, uint32_t node) {
  uint32_t block = (node - FIRST_BLOCK_NODE) / FACT_COUNT;
  if (block >= joins->control->cfg->count || node != fact_node(block, FACT_BRANCH))
    return (Nodes){0};
  Indices *nodes = &found[block];
  if (!nodes->count) {
    bool is_exact = find_joins(joins, block, nodes);
    vec_each(join, nodes)
      *join = fact_node(*join, FACT_ARRIVAL);
    vec_push(joins->arena, nodes, is_exact ? node : NODE_ALL_JOINS);
  }
  return (Nodes){nodes->items, nodes->count};
}

static void propagate(Builder *builder) {
  Arena *scratch = builder->scratch;
  const Dependences *result = builder->result;
  Causes *causes = result->causes.items;
  Graph graph = graph_from_edges(scratch, result->causes.count, &builder->edges);
  Joins joins = start_joins(scratch, result->control);
  Indices *arrivals = arena_array(scratch, Indices, result->control->cfg->count);
  Indices pending = {0};
  for (uint32_t node = graph.count; node--;)
    if (causes[node])
      vec_push(scratch, &pending, node);
  while (pending.count) {
    uint32_t node = vec_pop(&pending);
    const Nodes lists[] = {graph_targets(&graph, node), arrivals_after(&joins, arrivals, node)};
    for (const Nodes *list = lists; list < lists + COUNT_OF(lists); list++)
      vec_each(target, list)
        if (causes[node] & ~causes[*target]) {
          causes[*target] |= causes[node];
          vec_push(scratch, &pending, *target);
        }
  }
}

Dependences *find_dependences(Unit *unit, Arena *arena, LLVMValueRef function, const Map *known) {
  Dependences *result = arena_new(arena, Dependences);
  *result = (Dependences){.function = function, .control = control_of(unit, function)};
  const Cfg *cfg = result->control->cfg;
  result->causes.count = result->causes.capacity = fact_node(cfg->count, 0);
  result->causes.items = arena_array(arena, Causes, result->causes.count);
  Arena scratch = {0};
  Builder builder = {unit, arena, &scratch, known, result, .loops = loops_of(unit, function)};
  find_tangles(&builder);
  add_parameters(&builder, function);
  for (uint32_t block = 0; block < cfg->count; block++)
    builder.returns += LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(cfg->blocks[block])) != NULL;
  for (uint32_t block = 0; block < cfg->count; block++)
    add_block(&builder, block);
  for (uint32_t block = 0; block < cfg->count && builder.memory.count; block++)
    each_instruction(instruction, cfg->blocks[block])
      find_escapes(&builder, instruction);
  propagate(&builder);
  arena_free(&scratch);
  return result;
}

Causes causes_of(const Dependences *dependences, LLVMValueRef value) {
  return LLVMIsAConstant(value)
             ? source_in_constant(value)
             : dependences->causes.items[map_get_number(&dependences->nodes, value)];
}
