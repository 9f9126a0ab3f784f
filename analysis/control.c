#include "analysis/control.h"

#include "analysis/dominators.h"

enum { EXIT }; // in the reversed graph, where block n is node n + 1

LLVMValueRef branch_condition(LLVMValueRef terminator) {
  if (LLVMGetNumSuccessors(terminator) < 2)
    return NULL;
  return LLVMIsABranchInst(terminator) ? LLVMGetCondition(terminator)
                                       : LLVMGetOperand(terminator, 0);
}

static Dominators post_dominators(Arena *arena, const Cfg *cfg) {
  Edges edges = {0};
  for (uint32_t block = 0; block < cfg->count; block++) {
    if (LLVMIsAReturnInst(LLVMGetBasicBlockTerminator(cfg->blocks[block])))
      vec_push(arena, &edges, (Edge){EXIT, block + 1});
    Nodes successors = graph_targets(&cfg->successors, block);
    vec_each(successor, &successors)
      vec_push(arena, &edges, (Edge){*successor + 1, block + 1});
  }
  Graph backward = graph_from_edges(arena, cfg->count + 1, &edges);
  Graph forward = graph_reversed(arena, &backward);
  return dominator_tree(arena, &backward, &forward);
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  const Cfg *cfg = cfg_of(unit, function);
  Control *control = arena_new(arena, Control);
  control->cfg = cfg;
  uint32_t *meeting = control->meeting = arena_array(arena, uint32_t, cfg->count);
  const uint32_t *parent = post_dominators(arena, cfg).parent + 1;
  for (uint32_t block = 0; block < cfg->count; block++)
    meeting[block] = parent[block] == NO_BLOCK ? NO_BLOCK : parent[block] - 1;

  Edges edges = {0};
  uint32_t *last_decider = arena_array(arena, uint32_t, cfg->count); // its number + 1
  for (uint32_t block = 0; block < cfg->count; block++) {
    Nodes successors = graph_targets(&cfg->successors, block);
    vec_each(successor, &successors)
      for (uint32_t at = *successor;
           at != NO_BLOCK && at != meeting[block] && last_decider[at] != block + 1;
           at = meeting[at]) {
        last_decider[at] = block + 1;
        vec_push(arena, &edges, (Edge){at, block});
      }
  }
  control->deciders = graph_from_edges(arena, cfg->count, &edges);
  control->decided = graph_reversed(arena, &control->deciders);
  return control;
}

static void print(Unit *unit, const void *result, FILE *out) {
  (void)unit;
  const Control *control = result;
  for (uint32_t block = 0; block < control->cfg->count; block++)
    if (graph_targets(&control->deciders, block).count)
      cfg_print_list(control->cfg, block, "depends on", graph_targets(&control->deciders, block),
                     out);
}

const Analysis control_analysis = {
    .name = "control", .reads = ASPECT_BLOCKS, .compute = compute, .print = print};
