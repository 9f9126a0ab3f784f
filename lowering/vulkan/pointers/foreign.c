// Finds the pointers that may be foreign: made from the host's data, and not from the address of a
// root. Without device addresses they lead nowhere. One that can only be foreign is refused, and
// one that may also be the kernel's own is checked at run time.
//
// A graph has a node for each value and each piece of memory, and an edge wherever data flows. Sets
// of sources spread along it, whatever the order of the code.
#include "lowering/vulkan/pointers/address.h"
#include "lowering/vulkan/pointers/contents.h"

enum {
  PLAIN = 1,  // a number that the kernel made up
  HOST = 2,   // data from the host
  OWN = 4,    // the address of a root, that has been an integer or in memory
  DIRECT = 8, // a pointer whose root is known; it turns into OWN on the way to either
};

typedef enum Rule {
  CARRIES, // a pointer that is made from pointers
  MERGES,
  ADDS,      // an own address plus any number is an own address
  SUBTRACTS, // and so it is here, but two of them may cancel
} Rule;

typedef struct Node {
  Rule rule;
  unsigned sources;
  struct Node *operands[2]; // of ADDS and SUBTRACTS
  Vec(struct Node *) users;
  LLVMValueRef value;
  const Instance *instance;
} Node;

// Words are told apart where offsets are constant, so that a struct can hold a size from the host
// beside a pointer.
typedef struct Memory {
  Node *scattered;  // what is stored at offsets that vary
  Node *everything; // that, and all the words
  Map words;
} Memory;

enum { WORD = 4, MOST_WORDS = 16 };
enum { UNSEEN, VARIES, FIRST_OFFSET }; // in FlowGraph.offsets

typedef struct FlowGraph {
  Pointers *pointers;
  Arena *arena;
  Map nodes, memories, offsets;
  Vec(Node *) unexplored, changed;
} FlowGraph;

static void add_sources(FlowGraph *graph, Node *node, unsigned sources) {
  if (node->rule != CARRIES && sources & DIRECT)
    sources = (sources & ~(unsigned)DIRECT) | OWN;
  if (sources & ~node->sources)
    vec_push(graph->arena, &graph->changed, node);
  node->sources |= sources;
}

static Node *add_node(FlowGraph *graph) {
  return arena_copy(graph->arena, &(Node){.rule = MERGES}, sizeof(Node));
}

static Node *add_edge(FlowGraph *graph, Node *from, Node *to) {
  vec_push(graph->arena, &from->users, to);
  return from;
}

// A function stands for its result.
static Node *node_of(FlowGraph *graph, const Instance *instance, LLVMValueRef value) {
  MapValue *known = map_entry(graph->arena, &graph->nodes, (uintptr_t)value);
  if (!known->pointer) {
    Node node = {is_pointer(LLVMTypeOf(value)) ? CARRIES : MERGES, .value = value,
                 .instance = instance};
    known->pointer = arena_copy(graph->arena, &node, sizeof node);
    vec_push(graph->arena, &graph->unexplored, known->pointer);
  }
  return known->pointer;
}

static Node *add_operand(FlowGraph *graph, Node *user, unsigned index) {
  return add_edge(graph, node_of(graph, user->instance, LLVMGetOperand(user->value, index)), user);
}

static Memory *memory_for(FlowGraph *graph, uint64_t key, bool *is_new) {
  MapValue *known = map_entry(graph->arena, &graph->memories, key);
  *is_new = !known->pointer;
  if (*is_new) {
    Memory memory = {add_node(graph), .everything = add_node(graph)};
    known->pointer = arena_copy(graph->arena, &memory, sizeof memory);
  }
  return known->pointer;
}

// A kernel's buffers may all be one.
static Memory *memory_of(FlowGraph *graph, Root *root) {
  bool is_new;
  const void *key = root->owner ? (void *)root->owner : holder_of(&graph->pointers->roots, root);
  Memory *memory = memory_for(graph, (uintptr_t)key, &is_new);
  if (is_new)
    add_edge(graph, memory->scattered, memory->everything);
  return memory;
}

// All that a pointer of unknown origin may lead to.
static Memory *escaped_memory(FlowGraph *graph, const Instance *instance, unsigned spaces) {
  bool is_new;
  Memory *all = memory_for(graph, (uint64_t)spaces << 56 | instance->kernel->number, &is_new);
  if (!is_new)
    return all;
  RootList targets =
      targets_of(graph->pointers, instance, graph->pointers->roots.unknown->alone, spaces);
  vec_each(root, &targets) {
    add_edge(graph, memory_of(graph, *root)->everything, all->everything);
    add_edge(graph, all->scattered, memory_of(graph, *root)->scattered);
  }
  return all;
}

static Node *word_of(FlowGraph *graph, Memory *memory, uint64_t word) {
  MapValue *known = map_entry(graph->arena, &memory->words, word + 1);
  if (!known->pointer)
    known->pointer = add_edge(graph, add_node(graph), memory->everything);
  return known->pointer;
}

static uint64_t offset_of(const FlowGraph *graph, LLVMValueRef pointer) {
  uint64_t offset = map_get_number(&graph->offsets, pointer);
  if (offset != UNSEEN)
    return offset;
  return LLVMIsAAllocaInst(pointer) || LLVMIsAGlobalVariable(pointer) ? FIRST_OFFSET : VARIES;
}

static void connect(FlowGraph *graph, Node *node, Node *cell, bool writes) {
  add_edge(graph, writes ? node : cell, writes ? cell : node);
}

// Joins `node` to the memory that an access to a value of its type reaches.
static void connect_access(FlowGraph *graph, Node *node, const Instance *instance,
                           LLVMValueRef pointer, bool writes) {
  uint64_t offset = offset_of(graph, pointer), start = offset - FIRST_OFFSET;
  uint64_t size = size_of(graph->pointers->unit, LLVMTypeOf(node->value));
  each_origin(origin, origins_of(graph->pointers, instance, pointer)) {
    Root *root = origin->root;
    if (root->kind == ROOT_NULL)
      continue;
    Memory *memory = is_memory(root)
                         ? memory_of(graph, root)
                         : escaped_memory(graph, instance, space_bits(space_of(pointer)));
    bool by_words = offset != VARIES && size <= (uint64_t)WORD * MOST_WORDS && root->value &&
                    !root->pooled && !root->owner;
    if (!by_words || !writes)
      connect(graph, node, writes || by_words ? memory->scattered : memory->everything, writes);
    for (uint64_t word = start / WORD; by_words && word * WORD < start + size; word++)
      connect(graph, node, word_of(graph, memory, word), writes);
  }
}

static void explore_call(FlowGraph *graph, Node *node) {
  // The loop over the items has joined a call of a definition to its result.
  if (!LLVMIsDeclaration(LLVMGetCalledValue(node->value)))
    return;
  unsigned count = LLVMGetNumArgOperands(node->value);
  for (unsigned i = 0; i < count; i++)
    add_operand(graph, node, i);
  add_sources(graph, node, count ? 0 : PLAIN);
}

static void explore_instruction(FlowGraph *graph, Node *node) {
  LLVMValueRef value = node->value;
  LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
  bool reads = opcode == LLVMLoad || opcode == LLVMAtomicRMW || opcode == LLVMAtomicCmpXchg;
  bool is_operator = LLVMIsABinaryOperator(value);
  if (reads && space_of(LLVMGetOperand(value, 0)) != SPACE_INPUT) {
    connect_access(graph, node, node->instance, LLVMGetOperand(value, 0), false);
  } else if (reads || LLVMIsACmpInst(value) ||
             (is_operator && is_float(scalar_of(LLVMTypeOf(value))))) {
    add_sources(graph, node, PLAIN);
  } else if (is_operator) {
    node->rule = opcode == LLVMSub || opcode == LLVMXor ? SUBTRACTS : ADDS;
    for (unsigned i = 0; i < 2; i++)
      node->operands[i] = add_operand(graph, node, i);
  } else if (opcode == LLVMAlloca) {
    add_sources(graph, node, DIRECT);
  } else if (opcode == LLVMCall) {
    explore_call(graph, node);
  } else {
    bool only_first = opcode == LLVMGetElementPtr || opcode == LLVMExtractElement;
    unsigned end = only_first ? 1 : (unsigned)LLVMGetNumOperands(value);
    for (unsigned i = opcode == LLVMSelect; i < end; i++)
      add_operand(graph, node, i);
  }
}

static void explore(FlowGraph *graph, Node *node) {
  LLVMValueRef value = node->value;
  if (LLVMIsAInstruction(value)) {
    explore_instruction(graph, node);
  } else if (LLVMIsAFunction(value)) {
    each_block(block, value) {
      LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
      if (LLVMIsAReturnInst(last) && LLVMGetNumOperands(last))
        add_edge(graph, node_of(graph, node->instance, LLVMGetOperand(last, 0)), node);
    }
  } else if (LLVMIsAGlobalVariable(value)) {
    add_sources(graph, node, DIRECT);
  } else if (LLVMIsAConstant(value) && !is_pointer(LLVMTypeOf(value))) {
    add_sources(graph, node, PLAIN);
  }
}

static void note_offset(FlowGraph *graph, LLVMValueRef pointer, uint64_t offset) {
  MapValue *known = map_entry(graph->arena, &graph->offsets, (uintptr_t)pointer);
  known->number = known->number == UNSEEN || known->number == offset ? offset : VARIES;
}

static uint64_t offset_after(FlowGraph *graph, LLVMValueRef gep) {
  uint64_t offset = offset_of(graph, LLVMGetOperand(gep, 0));
  for (int i = 1; i < LLVMGetNumOperands(gep); i++)
    if (!LLVMIsAConstantInt(LLVMGetOperand(gep, (unsigned)i)))
      return VARIES;
  Location moved =
      location_after_gep(graph->pointers, (Location){.root = graph->pointers->roots.null}, gep);
  uint64_t start = offset - FIRST_OFFSET + (uint64_t)moved.offset.constant;
  return offset == VARIES || start > UINT32_MAX ? VARIES : FIRST_OFFSET + start;
}

static void connect_call(FlowGraph *graph, const Instance *caller, const Item *call) {
  const Instance *callee = call->callee;
  for (unsigned i = 0, count = LLVMCountParams(callee->original); i < count; i++) {
    LLVMValueRef argument = LLVMGetOperand(call->value, i), parameter = callee->parameters[i].value;
    add_edge(graph, node_of(graph, caller, argument), node_of(graph, callee, parameter));
    note_offset(graph, parameter, offset_of(graph, argument));
  }
  if (!is_void(call->type))
    add_edge(graph, node_of(graph, callee, callee->original), node_of(graph, caller, call->value));
}

// Callers come first, so the offsets of a function's parameters are settled before its body.
static void connect_item(FlowGraph *graph, const Instance *instance, const Item *item) {
  LLVMValueRef value = item->value;
  if (item->opcode == LLVMGetElementPtr)
    note_offset(graph, value, offset_after(graph, value));
  else if (item->opcode == LLVMAddrSpaceCast)
    note_offset(graph, value, offset_of(graph, LLVMGetOperand(value, 0)));
  else if (item->callee)
    connect_call(graph, instance, item);
  if (!is_access(item->opcode))
    return;
  LLVMValueRef pointer = LLVMGetOperand(value, pointer_operand(value));
  if (has_origin(origins_of(graph->pointers, instance, pointer), ROOT_UNKNOWN))
    node_of(graph, instance, pointer);
  if (item->opcode == LLVMLoad)
    return;
  unsigned stored = item->opcode == LLVMStore ? 0 : (unsigned)LLVMGetNumOperands(value) - 1;
  connect_access(graph, node_of(graph, instance, LLVMGetOperand(value, stored)), instance, pointer,
                 true);
}

// An earlier launch may have left pointers into the heap, and the host may pass them on.
static unsigned initial_sources(const Root *root, bool has_heap) {
  if (is_heap(root))
    return PLAIN | OWN;
  if (root->kind == ROOT_BUFFER || root->kind == ROOT_BLOCK)
    return has_heap ? HOST | OWN : HOST;
  bool is_set =
      root->kind == ROOT_VARIABLE && root->value && LLVMIsExternallyInitialized(root->value);
  return (is_set ? HOST : 0) | (root->contents ? PLAIN : 0) |
         (root->contents && root->contents->relocations.count ? OWN : 0);
}

static unsigned sources_of_arithmetic(const Node *node) {
  unsigned a = node->operands[0]->sources, b = node->operands[1]->sources;
  unsigned sources = ((a | b) & OWN) | (a & b & PLAIN);
  if (a & (HOST | PLAIN) && b & (HOST | PLAIN))
    sources |= (a | b) & HOST;
  return node->rule == SUBTRACTS && a & b & OWN ? sources | PLAIN : sources;
}

static void spread_sources(FlowGraph *graph) {
  while (graph->changed.count) {
    const Node *node = vec_pop(&graph->changed);
    vec_each(user, &node->users)
      add_sources(graph, *user,
                  (*user)->rule >= ADDS ? sources_of_arithmetic(*user) : node->sources);
  }
}

static void judge_access(FlowGraph *graph, const Instance *instance, LLVMValueRef access) {
  LLVMValueRef pointer = LLVMGetOperand(access, pointer_operand(access));
  Item *item = map_get(&instance->item_of, pointer);
  if (!item || !has_origin(item->origins, ROOT_UNKNOWN))
    return;
  unsigned sources = node_of(graph, instance, pointer)->sources;
  unsigned spaces = space_bits(space_of(pointer));
  bool is_number = (sources & ~(unsigned)DIRECT) == PLAIN;
  bool may_be_global = spaces & (space_bits(SPACE_GLOBAL) | space_bits(SPACE_CONSTANT));
  item->is_checked = sources & HOST || is_number;
  if (((sources & (HOST | OWN)) == HOST && may_be_global) ||
      (sources == PLAIN && spaces == space_bits(SPACE_GLOBAL) &&
       !targets_of(graph->pointers, instance, item->origins, spaces).count))
    unit_error(graph->pointers->unit, access,
               "following a pointer from the host needs --physical-storage-buffers");
}

void find_foreign_pointers(Pointers *pointers) {
  if (!pointers->everywhere.reads_unknown || pointers->unit->options->physical_storage_buffers)
    return;
  FlowGraph graph = {.pointers = pointers, .arena = pointers->arena};
  bool allocates = has_heap(&pointers->roots);
  vec_each(root, &pointers->roots.all) {
    unsigned sources = initial_sources(*root, allocates);
    if (sources)
      add_sources(&graph, memory_of(&graph, *root)->scattered, sources);
  }
  vec_each(instance, &pointers->instances)
    vec_each(item, &(*instance)->items)
      connect_item(&graph, *instance, item);
  while (graph.unexplored.count)
    explore(&graph, vec_pop(&graph.unexplored));
  spread_sources(&graph);
  vec_each(instance, &pointers->instances)
    vec_each(item, &(*instance)->items)
      if (is_access(item->opcode))
        judge_access(&graph, *instance, item->value);
}
