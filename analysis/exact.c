// The slice is what the marks reach in a graph of demands. Its nodes come in a few kinds.
#include "analysis/exact.h"

#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "analysis/control.h"
#include "analysis/exact_marks.h"
#include "analysis/memory_classes.h"

typedef enum Demand {
  DEMAND_VALUE,   // an instruction's result or effect, or a parameter
  DEMAND_RUN,     // that a call is made, though not its result
  DEMAND_RESULT,  // of a function
  DEMAND_CALLERS, // of a function that writes what the slice reads
  DEMAND_BLOCK,   // whether it runs
} Demand;

typedef struct Item {
  Demand demand;
  LLVMValueRef value;
} Item;

typedef struct Slicer {
  Unit *unit;
  Arena *arena;
  Map *members;
  Map seen; // value -> a bit for each Demand
  Vec(Item) pending;
  MemoryClasses memory;
  Map writers; // class -> Values, until it is needed
  Map callers; // function -> Values, within the marked kernels
} Slicer;

static void demand(Slicer *slicer, Demand demand, LLVMValueRef value) {
  if (demand == DEMAND_VALUE && !LLVMIsAInstruction(value) && !LLVMIsAArgument(value))
    return;
  MapValue *seen = map_entry(slicer->arena, &slicer->seen, (uintptr_t)value);
  if (!(seen->number >> demand & 1))
    vec_push(slicer->arena, &slicer->pending, (Item){demand, value});
  seen->number |= 1U << demand;
}

static void need_block_of(Slicer *slicer, LLVMValueRef instruction) {
  demand(slicer, DEMAND_BLOCK, LLVMBasicBlockAsValue(LLVMGetInstructionParent(instruction)));
}

static void need_decision(Slicer *slicer, LLVMBasicBlockRef block) {
  demand(slicer, DEMAND_VALUE, LLVMGetBasicBlockTerminator(block));
}

static void need_memory(Slicer *slicer, uint32_t class) {
  Values *writers = map_find(&slicer->writers, class).pointer;
  while (writers && writers->count) {
    LLVMValueRef writer = vec_pop(writers);
    demand(slicer, DEMAND_VALUE, writer);
    need_block_of(slicer, writer);
    demand(slicer, DEMAND_CALLERS, function_of(writer));
  }
}

static LLVMValueRef definition_called(LLVMValueRef instruction) {
  LLVMValueRef callee =
      LLVMIsACallInst(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : NULL;
  return callee && !LLVMIsDeclaration(callee) ? callee : NULL;
}

static Values callers_of(const Slicer *slicer, LLVMValueRef function) {
  const Values *calls = map_get(&slicer->callers, function);
  return calls ? *calls : (Values){0};
}

static void pass_arguments(Slicer *slicer, LLVMValueRef call) {
  LLVMValueRef callee = LLVMGetCalledValue(call);
  for (unsigned i = 0; i < LLVMCountParams(callee) && i < LLVMGetNumArgOperands(call); i++)
    if (map_get_number(slicer->members, LLVMGetParam(callee, i)))
      demand(slicer, DEMAND_VALUE, LLVMGetOperand(call, i));
}

static void follow_parameter(Slicer *slicer, LLVMValueRef parameter) {
  Values calls = callers_of(slicer, LLVMGetParamParent(parameter));
  vec_each(call, &calls)
    if (map_get_number(slicer->members, *call))
      pass_arguments(slicer, *call);
}

static void follow_instruction(Slicer *slicer, LLVMValueRef instruction) {
  if (definition_called(instruction)) {
    demand(slicer, DEMAND_RUN, instruction);
    demand(slicer, DEMAND_RESULT, definition_called(instruction));
    return;
  }
  LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
  bool reads = opcode == LLVMLoad || opcode == LLVMCall || opcode == LLVMAtomicRMW ||
               opcode == LLVMAtomicCmpXchg;
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(instruction); i < count; i++) {
    LLVMValueRef operand = LLVMGetOperand(instruction, i);
    demand(slicer, DEMAND_VALUE, operand);
    if (reads && leads_to_memory(LLVMTypeOf(operand)) && !LLVMIsAFunction(operand))
      need_memory(slicer, class_of(&slicer->memory, operand));
    if (opcode == LLVMPHI)
      need_decision(slicer, LLVMGetIncomingBlock(instruction, i));
  }
  if (LLVMIsATerminatorInst(instruction))
    need_block_of(slicer, instruction);
}

static void follow_block(Slicer *slicer, LLVMBasicBlockRef block) {
  const Control *control = control_of(slicer->unit, LLVMGetBasicBlockParent(block));
  uint32_t number = cfg_number(control->cfg, block);
  Nodes deciders = number == NO_BLOCK ? (Nodes){0} : graph_targets(&control->deciders, number);
  vec_each(decider, &deciders)
    need_decision(slicer, control->cfg->blocks[*decider]);
}

static void follow_callers(Slicer *slicer, LLVMValueRef function) {
  Values calls = callers_of(slicer, function);
  vec_each(call, &calls) {
    demand(slicer, DEMAND_RUN, *call);
    need_block_of(slicer, *call);
    demand(slicer, DEMAND_CALLERS, function_of(*call));
  }
}

static void follow(Slicer *slicer, Item item) {
  if (item.demand == DEMAND_VALUE || item.demand == DEMAND_RUN)
    map_put_number(slicer->arena, slicer->members, item.value, true);
  switch (item.demand) {
  case DEMAND_VALUE:
    (LLVMIsAArgument(item.value) ? follow_parameter : follow_instruction)(slicer, item.value);
    return;
  case DEMAND_RUN:
    pass_arguments(slicer, item.value);
    return;
  case DEMAND_RESULT:
    each_block(block, item.value)
      if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(block)))
        need_decision(slicer, block);
    return;
  case DEMAND_CALLERS:
    follow_callers(slicer, item.value);
    return;
  case DEMAND_BLOCK:
    follow_block(slicer, LLVMValueAsBasicBlock(item.value));
    return;
  }
}

static void add_to_list(Arena *arena, MapValue *entry, LLVMValueRef value) {
  if (!entry->pointer)
    entry->pointer = arena_new(arena, Values);
  vec_push(arena, (Values *)entry->pointer, value);
}

static void add_writer(Slicer *slicer, LLVMValueRef writer, unsigned address) {
  uint32_t class = class_of(&slicer->memory, LLVMGetOperand(writer, address));
  add_to_list(slicer->arena, map_entry(slicer->arena, &slicer->writers, class), writer);
}

static bool may_write_through(Unit *unit, LLVMValueRef call, unsigned argument) {
  Form form = callee_of_call(unit, call)->form;
  if (!leads_to_memory(LLVMTypeOf(LLVMGetOperand(call, argument))) || form == FORM_IMAGE_READ ||
      (form == FORM_VECTOR_MEMORY && !is_void(LLVMTypeOf(call))))
    return false;
  return argument == 0 || form != FORM_INTRINSIC;
}

static void index_instruction(Slicer *slicer, LLVMValueRef instruction) {
  LLVMValueRef callee = definition_called(instruction);
  if (callee)
    add_to_list(slicer->arena, map_entry(slicer->arena, &slicer->callers, (uintptr_t)callee),
                instruction);
  else if (LLVMIsAStoreInst(instruction))
    add_writer(slicer, instruction, 1);
  else if (LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction))
    add_writer(slicer, instruction, 0);
  else if (LLVMIsACallInst(instruction))
    for (unsigned i = 0, count = LLVMGetNumArgOperands(instruction); i < count; i++)
      if (may_write_through(slicer->unit, instruction, i))
        add_writer(slicer, instruction, i);
}

static LLVMValueRef owner_of(LLVMValueRef marked) {
  if (LLVMIsAArgument(marked))
    return LLVMGetParamParent(marked);
  return LLVMIsAInstruction(marked) ? function_of(marked) : marked;
}

// The functions that lead to a mark, and all that those reach. Other kernels are left alone.
static Values functions_around(Unit *unit, Arena *arena, const Values *marked) {
  const CallTree *tree = call_tree_of(unit);
  Values owners = {0};
  vec_each(value, marked)
    if (call_tree_reaches(tree, owner_of(*value)))
      vec_push(arena, &owners, owner_of(*value));
  CallTree reversed = *tree;
  reversed.graph = graph_reversed(arena, &tree->graph);
  Values globals = call_tree_from_all(tree, arena, call_tree_from_all(&reversed, arena, owners));
  Values functions = {0};
  vec_each(global, &globals)
    if (LLVMIsAFunction(*global))
      vec_push(arena, &functions, *global);
  return functions;
}

static void need_marked(Slicer *slicer, LLVMValueRef marked) {
  if (LLVMIsAFunction(marked)) {
    demand(slicer, DEMAND_RESULT, marked);
    demand(slicer, DEMAND_CALLERS, marked);
    return;
  }
  uint32_t class = class_of(&slicer->memory, marked);
  need_memory(slicer, class);
  need_memory(slicer, contents_of(&slicer->memory, class));
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef no_function) {
  (void)no_function;
  ExactSlice *slice = arena_new(arena, ExactSlice);
  Values marked = find_exact_marks(arena, unit->module, unit->options).marked;
  Values functions = functions_around(unit, arena, &marked);
  Slicer slicer = {unit, arena, &slice->members, .memory = find_memory_classes(arena, &functions)};
  vec_each(function, &functions)
    each_block(block, *function)
      each_instruction(instruction, block)
        index_instruction(&slicer, instruction);
  vec_each(value, &marked)
    need_marked(&slicer, *value);
  while (slicer.pending.count)
    follow(&slicer, vec_pop(&slicer.pending));
  return slice;
}

static void print(Unit *unit, const void *result, FILE *out) {
  each_function(function, unit->module)
    each_block(block, function)
      each_instruction(instruction, block)
        if (is_exact(result, instruction))
          fprintf(out, "  @%s: %s\n", name_of(function), value_text(&unit->scratch, instruction));
}

const Analysis exact_analysis = {.name = "exact",
                                 .reads = ASPECT_BLOCKS | ASPECT_SYMBOLS | ASPECT_INSTRUCTIONS,
                                 .whole_module = true,
                                 .compute = compute,
                                 .print = print};
