// Inner loops are found first, walking back from the latches. Each then collapses into its header,
// so that no block is visited twice however deep the nest.
#include "analysis/loops.h"

#include "analysis/dominators.h"

typedef struct Finder {
  Arena *arena;
  const Cfg *cfg;
  const Dominators *tree;
  Loops *loops;
  uint32_t *collapsed; // a union-find forest, rooted at the outermost headers so far
  Indices pending;
} Finder;

static uint32_t representative(const Finder *finder, uint32_t block) {
  uint32_t *collapsed = finder->collapsed;
  while (collapsed[block] != block)
    block = collapsed[block] = collapsed[collapsed[block]];
  return block;
}

static void find_loop(Finder *finder, uint32_t header) {
  Loops *loops = finder->loops;
  Nodes sources = graph_targets(&finder->cfg->predecessors, header);
  vec_each(source, &sources) {
    if (dominates(finder->tree, header, *source)) {
      loops->innermost[header] = header;
      vec_push(finder->arena, &finder->pending, *source);
    } else {
      loops->irreducible |= *source > header;
    }
  }
  while (finder->pending.count) {
    uint32_t block = representative(finder, vec_pop(&finder->pending));
    if (block == header)
      continue;
    finder->collapsed[block] = header;
    (is_loop_header(loops, block) ? loops->outer : loops->innermost)[block] = header;
    sources = graph_targets(&finder->cfg->predecessors, block);
    vec_each(source, &sources)
      vec_push(finder->arena, &finder->pending, *source);
  }
}

static void measure_depths(Loops *loops, uint32_t count) {
  for (uint32_t block = 0; block < count; block++) {
    bool is_header = is_loop_header(loops, block);
    uint32_t around = is_header ? loops->outer[block] : loops->innermost[block];
    loops->depth[block] = (around == NO_BLOCK ? 0 : loops->depth[around]) + is_header;
    if (loops->depth[block] > loops->deepest)
      loops->deepest = loops->depth[block];
  }
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  const Cfg *cfg = cfg_of(unit, function);
  Loops *loops = arena_new(arena, Loops);
  *loops = (Loops){.function = function,
                   .innermost = arena_array(arena, uint32_t, cfg->count),
                   .outer = arena_array(arena, uint32_t, cfg->count),
                   .depth = arena_array(arena, uint32_t, cfg->count)};
  Finder finder = {.arena = arena,
                   .cfg = cfg,
                   .tree = dominators_of(unit, function),
                   .loops = loops,
                   .collapsed = arena_array(arena, uint32_t, cfg->count)};
  for (uint32_t block = 0; block < cfg->count; block++) {
    loops->innermost[block] = loops->outer[block] = NO_BLOCK;
    finder.collapsed[block] = block;
  }
  for (uint32_t block = cfg->count; block-- > 0;)
    find_loop(&finder, block);
  measure_depths(loops, cfg->count);
  return loops;
}

static void print(Unit *unit, const void *result, FILE *out) {
  const Loops *loops = result;
  const Cfg *cfg = cfg_of(unit, loops->function);
  for (uint32_t block = 0; block < cfg->count; block++) {
    if (is_loop_header(loops, block))
      cfg_print_list(cfg, block, loops->depth[block] > 1 ? "heads a loop in" : "heads a loop",
                     (Nodes){&loops->outer[block], loops->depth[block] > 1}, out);
    else if (loops->depth[block])
      cfg_print_list(cfg, block, "in", (Nodes){&loops->innermost[block], 1}, out);
  }
  if (loops->irreducible)
    fputs("  irreducible\n", out);
}

const Analysis loops_analysis = {
    .name = "loops", .reads = ASPECT_BLOCKS, .compute = compute, .print = print};
