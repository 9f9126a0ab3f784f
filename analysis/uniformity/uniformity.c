// Callees first, each function's values are stated in terms of its parameters. Then, callers first,
// each call tells its callee what those are.
#include "analysis/uniformity/uniformity.h"

#include "analysis/call_tree.h"
#include "analysis/uniformity/dependences.h"
#include "utils/llvm/extras.h"

static Variance resolve(const FunctionUniformity *uniformity, Causes causes) {
  Variance variance = causes & VARIES;
  unsigned count = causes > VARIES ? LLVMCountParams(uniformity->dependences->function) : 0;
  for (unsigned i = 0; i < count; i++)
    if (causes & parameter_cause(i))
      variance |= uniformity->parameters[i];
  return variance;
}

Variance variance_of(const FunctionUniformity *uniformity, LLVMValueRef value) {
  return resolve(uniformity, causes_of(uniformity->dependences, value));
}

static Variance variance_of_fact(const FunctionUniformity *uniformity, uint32_t block,
                                 BlockFact fact) {
  return resolve(uniformity, uniformity->dependences->causes.items[fact_node(block, fact)]);
}

Variance variance_of_arrival(const FunctionUniformity *uniformity, uint32_t block) {
  return variance_of_fact(uniformity, block, FACT_ARRIVAL);
}

static FunctionUniformity *start_function(Unit *unit, Arena *arena, LLVMValueRef function,
                                          const Map *known, bool has_unknown_callers) {
  FunctionUniformity *uniformity = arena_new(arena, FunctionUniformity);
  unsigned count = LLVMCountParams(function);
  uniformity->dependences = find_dependences(unit, arena, function, known);
  uniformity->parameters = arena_array(arena, Variance, count);
  for (unsigned i = 0; i < count && has_unknown_callers; i++)
    uniformity->parameters[i] = VARIES;
  return uniformity;
}

// Breadth first, so that a block is attributed to the nearest of the branches that diverge most.
static void find_divergence(Arena *arena, FunctionUniformity *uniformity) {
  const Control *control = uniformity->dependences->control;
  uint32_t count = control->cfg->count;
  Divergence *blocks = uniformity->blocks = arena_array(arena, Divergence, count);
  Indices queue = {0};
  for (uint32_t block = 0; block < count; block++) {
    blocks[block] = uniformity->entry;
    if (variance_of_fact(uniformity, block, FACT_BRANCH))
      vec_push(arena, &queue, block);
  }
  for (uint32_t i = 0, branches = queue.count; i < queue.count; i++) {
    uint32_t block = queue.items[i];
    Divergence spread = blocks[block];
    if (i < branches)
      spread = (Divergence){variance_of_fact(uniformity, block, FACT_BRANCH),
                            LLVMGetBasicBlockTerminator(control->cfg->blocks[block])};
    Nodes decided = graph_targets(&control->decided, block);
    vec_each(other, &decided)
      if (spread.variance > blocks[*other].variance) {
        blocks[*other] = spread;
        vec_push(arena, &queue, *other);
      }
  }
}

const FunctionUniformity *local_uniformity(Unit *unit, Arena *arena, LLVMValueRef function) {
  FunctionUniformity *uniformity = start_function(unit, arena, function, &(Map){0}, true);
  find_divergence(arena, uniformity);
  return uniformity;
}

static void tell_callee(const Map *functions, const FunctionUniformity *caller, CallNodes site) {
  LLVMValueRef call = site.call;
  FunctionUniformity *callee = map_get(functions, LLVMGetCalledValue(call));
  unsigned count = LLVMCountParams(LLVMGetCalledValue(call));
  for (unsigned i = 0; i < count && i < LLVMGetNumArgOperands(call); i++)
    callee->parameters[i] |=
        resolve(caller, caller->dependences->causes.items[site.first_argument + i]);
  const Cfg *cfg = caller->dependences->control->cfg;
  Divergence here = caller->blocks[cfg_number(cfg, LLVMGetInstructionParent(call))];
  if (here.variance > callee->entry.variance)
    callee->entry = here;
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef no_function) {
  (void)no_function;
  Map recursive = {0};
  vec_each(function, &call_tree_of(unit)->recursive)
    map_put_number(arena, &recursive, *function, true);
  Uniformity *uniformity = arena_new(arena, Uniformity);
  Map *known = &uniformity->functions;
  Values functions = functions_under_kernels(unit, arena);
  vec_each(function, &functions) {
    bool is_open = map_get_number(&recursive, *function) || llvm_has_address_taken(*function);
    map_put(arena, known, *function, start_function(unit, arena, *function, known, is_open));
  }
  while (functions.count) {
    FunctionUniformity *caller = map_get(known, vec_pop(&functions));
    find_divergence(arena, caller);
    vec_each(call, &caller->dependences->calls)
      tell_callee(known, caller, *call);
  }
  return uniformity;
}

static void print_value(Unit *unit, const FunctionUniformity *uniformity, LLVMValueRef value,
                        FILE *out) {
  Variance variance = variance_of(uniformity, value);
  if (variance && !is_void(LLVMTypeOf(value)))
    fprintf(out, "    %s varies%s\n", operand_text(&unit->scratch, value),
            variance == VARIES ? "" : " between sub-groups");
}

static void print_function(Unit *unit, const FunctionUniformity *uniformity, FILE *out) {
  LLVMValueRef function = uniformity->dependences->function;
  const Cfg *cfg = uniformity->dependences->control->cfg;
  fprintf(out, "  @%s:\n", name_of(function));
  for (unsigned i = 0; i < LLVMCountParams(function); i++)
    print_value(unit, uniformity, LLVMGetParam(function, i), out);
  for (uint32_t block = 0; block < cfg->count; block++) {
    each_instruction(instruction, cfg->blocks[block])
      print_value(unit, uniformity, instruction, out);
    Variance variance = variance_of_fact(uniformity, block, FACT_BRANCH);
    if (variance) {
      fputs("    the branch of ", out);
      cfg_print_block(cfg, block, out);
      fprintf(out, " diverges%s\n", variance == VARIES ? "" : " between sub-groups");
    }
  }
}

static void print(Unit *unit, const void *result, FILE *out) {
  const Uniformity *uniformity = result;
  each_function(function, unit->module)
    if (map_get(&uniformity->functions, function))
      print_function(unit, map_get(&uniformity->functions, function), out);
}

const Analysis uniformity_analysis = {.name = "uniformity",
                                      .reads = ASPECT_BLOCKS | ASPECT_SYMBOLS | ASPECT_INSTRUCTIONS,
                                      .whole_module = true,
                                      .compute = compute,
                                      .print = print};
