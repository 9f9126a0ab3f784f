#include "analysis/cfg.h"

static Graph successors_of(Arena *arena, const Cfg *cfg) {
  Edges edges = {0};
  for (uint32_t from = 0; from < cfg->count; from++) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(cfg->blocks[from]);
    for (unsigned i = 0, count = LLVMGetNumSuccessors(terminator); i < count; i++)
      vec_push(arena, &edges, (Edge){from, cfg_number(cfg, LLVMGetSuccessor(terminator, i))});
  }
  return graph_from_edges(arena, cfg->count, &edges);
}

static void number_blocks(Arena *arena, Cfg *cfg) {
  map_reserve(arena, &cfg->numbers, cfg->count);
  for (uint32_t i = 0; i < cfg->count; i++)
    map_put_number(arena, &cfg->numbers, cfg->blocks[i], i + 1);
  cfg->successors = successors_of(arena, cfg);
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  (void)unit;
  Arena temporary = {0};
  Cfg listed = {.count = LLVMCountBasicBlocks(function)};
  listed.blocks = arena_array(&temporary, LLVMBasicBlockRef, listed.count);
  LLVMGetBasicBlocks(function, listed.blocks);
  number_blocks(&temporary, &listed);
  Indices postorder = graph_postorder(&temporary, &listed.successors, 0);

  Cfg *cfg = arena_new(arena, Cfg);
  cfg->blocks = arena_array(arena, LLVMBasicBlockRef, postorder.count);
  while (postorder.count)
    cfg->blocks[cfg->count++] = listed.blocks[vec_pop(&postorder)];
  number_blocks(arena, cfg);
  cfg->predecessors = graph_reversed(arena, &cfg->successors);
  arena_free(&temporary);
  return cfg;
}

void cfg_print_block(const Cfg *cfg, uint32_t block, FILE *out) {
  const char *name = name_of(LLVMBasicBlockAsValue(cfg->blocks[block]));
  if (*name)
    fputs(name, out);
  else
    fprintf(out, "#%u", block);
}

void cfg_print_list(const Cfg *cfg, uint32_t block, const char *relation, Nodes others, FILE *out) {
  fputs("  ", out);
  cfg_print_block(cfg, block, out);
  fprintf(out, " %s", relation);
  vec_each(other, &others) {
    fputc(' ', out);
    cfg_print_block(cfg, *other, out);
  }
  fputc('\n', out);
}

static void print(Unit *unit, const void *result, FILE *out) {
  (void)unit;
  const Cfg *cfg = result;
  for (uint32_t block = 0; block < cfg->count; block++)
    cfg_print_list(cfg, block, "->", graph_targets(&cfg->successors, block), out);
}

const Analysis cfg_analysis = {
    .name = "cfg", .reads = ASPECT_BLOCKS, .compute = compute, .print = print};
