// An edge puts its target in the frontier of each block that dominates its source and lies below
// the target's immediate dominator. With the edges sorted by their source's place in the dominator
// tree's preorder, those out of one subtree form a range. Give each a threshold: the place of the
// previous edge's source with the same target or, for the first, of the target's dominator. Then a
// block's frontier is, without repeats, the edges in its range whose threshold is before the block,
// and a tree of minima lists those in logarithmic time each.
#include "analysis/frontiers.h"

struct Frontiers {
  const Dominators *tree;
  LLVMValueRef function; // for printing
  Graph edges;           // from a place in the preorder, to a block
  uint32_t edge_count;
  uint32_t *minima; // edge e's threshold is at edge_count + e; entry i covers 2i and 2i + 1

  // Room for one answer.
  uint32_t *found;
  bool *is_found;
};

static uint32_t *tree_of_thresholds(Arena *arena, const Frontiers *frontiers) {
  const Graph *edges = &frontiers->edges;
  const Dominators *tree = frontiers->tree;
  uint32_t *minima = arena_array(arena, uint32_t, 2 * (size_t)frontiers->edge_count);
  uint32_t *previous = frontiers->found;
  for (uint32_t block = 0; block < edges->count; block++)
    previous[block] = tree->parent[block] == NO_BLOCK ? 0 : tree->order[tree->parent[block]];
  for (uint32_t place = 0; place < edges->count; place++)
    for (uint32_t edge = edges->first[place]; edge < edges->first[place + 1]; edge++) {
      minima[frontiers->edge_count + edge] = previous[edges->targets[edge]];
      previous[edges->targets[edge]] = place;
    }
  for (size_t i = frontiers->edge_count; i-- > 1;)
    minima[i] = minima[2 * i] < minima[2 * i + 1] ? minima[2 * i] : minima[2 * i + 1];
  return minima;
}

static Frontiers *build_index(Arena *arena, const Graph *successors, const Dominators *tree) {
  Edges edges = {0};
  for (uint32_t block = 0; block < successors->count; block++) {
    Nodes targets = graph_targets(successors, block);
    vec_each(target, &targets)
      if (tree->size[block] && tree->parent[*target] != block)
        vec_push(arena, &edges, (Edge){tree->order[block], *target});
  }
  Frontiers *frontiers = arena_new(arena, Frontiers);
  *frontiers = (Frontiers){.tree = tree,
                           .edges = graph_from_edges(arena, successors->count, &edges),
                           .edge_count = edges.count,
                           .found = arena_array(arena, uint32_t, successors->count),
                           .is_found = arena_array(arena, bool, successors->count)};
  frontiers->minima = tree_of_thresholds(arena, frontiers);
  return frontiers;
}

const Frontiers *index_frontiers(Arena *arena, const Graph *successors, const Dominators *tree) {
  return build_index(arena, successors, tree);
}

// Adds the frontier of `block` to the `count` blocks found so far, and returns their new count.
static uint32_t add_frontier(const Frontiers *frontiers, uint32_t block, uint32_t within,
                             uint32_t count) {
  const Dominators *tree = frontiers->tree;
  uint32_t place = tree->order[block];
  uint32_t low = frontiers->edge_count + frontiers->edges.first[place];
  uint32_t high = frontiers->edge_count + frontiers->edges.first[place + tree->size[block]];
  uint32_t pending[3 * 32]; // two for each level of the minima, and one path down them
  unsigned height = 0;
  for (; low < high; low /= 2, high /= 2) {
    if (low % 2)
      pending[height++] = low++;
    if (high % 2)
      pending[height++] = --high;
  }
  while (height) {
    uint32_t entry = pending[--height];
    if (frontiers->minima[entry] >= place)
      continue;
    if (entry < frontiers->edge_count) {
      pending[height++] = 2 * entry + 1;
      pending[height++] = 2 * entry;
      continue;
    }
    uint32_t target = frontiers->edges.targets[entry - frontiers->edge_count];
    if (!frontiers->is_found[target] && strictly_dominates(tree, within, target)) {
      frontiers->is_found[target] = true;
      frontiers->found[count++] = target;
    }
  }
  return count;
}

Nodes merge_set(const Frontiers *frontiers, uint32_t block, uint32_t within, uint32_t limit) {
  uint32_t count = add_frontier(frontiers, block, within, 0);
  for (uint32_t done = 0; done < count && count <= limit; done++)
    count = add_frontier(frontiers, frontiers->found[done], within, count);
  for (uint32_t i = 0; i < count; i++)
    frontiers->is_found[frontiers->found[i]] = false;
  return (Nodes){frontiers->found, count};
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  Frontiers *frontiers =
      build_index(arena, &cfg_of(unit, function)->successors, dominators_of(unit, function));
  frontiers->function = function;
  return frontiers;
}

static void print(Unit *unit, const void *result, FILE *out) {
  const Frontiers *frontiers = result;
  const Cfg *cfg = cfg_of(unit, frontiers->function);
  for (uint32_t block = 0; block < cfg->count; block++)
    cfg_print_list(cfg, block, "merges at", merge_set(frontiers, block, 0, UINT32_MAX), out);
}

const Analysis frontiers_analysis = {
    .name = "frontiers", .reads = ASPECT_BLOCKS, .compute = compute, .print = print};
