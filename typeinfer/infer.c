// Runs the steps of inference in order, as a cached analysis.
#include "typeinfer/slots.h"

static PointerTypes *new_types(Unit *unit, Arena *arena) {
  PointerTypes *types = arena_new(arena, PointerTypes);
  *types = (PointerTypes){.unit = unit, .arena = arena};
  return types;
}

PointerTypes *infer_types(Unit *unit, Arena *arena) {
  PointerTypes *types = new_types(unit, arena);
  type_signatures(types);
  collect_constraints(types);
  for (Phase phase = 0; phase < PHASE_COUNT; phase++)
    solve_constraints(types, phase);
  pin_boundaries(types);
  cut_recursive_types(types);
  arena_free(&types->work);
  return types;
}

// On a logical target, lowering has given each pointer its type.
static void *infer(Unit *unit, Arena *arena, LLVMValueRef no_function) {
  (void)no_function;
  return unit->target.physical ? infer_types(unit, arena) : new_types(unit, arena);
}

const Analysis types_analysis = {.name = "types",
                                 .reads = ASPECT_INSTRUCTIONS,
                                 .whole_module = true,
                                 .compute = infer,
                                 .print = print_types};
