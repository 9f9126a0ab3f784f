#include "analysis/convergence.h"

#include "analysis/call_tree.h"

// The result is a Map from the convergent functions to 1.
static void *compute(Unit *unit, Arena *arena, LLVMValueRef none) {
  (void)none;
  Map *convergent = arena_new(arena, Map);
  Values builtins = {0};
  each_function(function, unit->module)
    if (LLVMIsDeclaration(function) && callee_of(unit, function)->is_convergent)
      vec_push(arena, &builtins, function);
  *convergent = with_callers(arena, builtins);
  return convergent;
}

const bool *convergent_blocks(Unit *unit, Arena *arena, LLVMValueRef function) {
  const Map *convergent = analysis_get(unit, &convergence_analysis, NULL);
  if (!map_get_number(convergent, function))
    return NULL;
  const Cfg *cfg = cfg_of(unit, function);
  bool *blocks = arena_array(arena, bool, cfg->count);
  for (uint32_t block = 0; block < cfg->count; block++)
    each_instruction(instruction, cfg->blocks[block])
      if (LLVMIsACallInst(instruction) &&
          map_get_number(convergent, LLVMGetCalledValue(instruction)))
        blocks[block] = true;
  return blocks;
}

static void print(Unit *unit, const void *result, FILE *out) {
  each_function(function, unit->module)
    if (map_get_number(result, function) && !LLVMIsDeclaration(function))
      fprintf(out, "  @%s is convergent\n", name_of(function));
}

const Analysis convergence_analysis = {.name = "convergence",
                                       .reads = ASPECT_SYMBOLS,
                                       .whole_module = true,
                                       .compute = compute,
                                       .print = print};
