// Compares dominators and merge sets with their definitions, on seeded random graphs.
#include "analysis/frontiers.h"

#include <assert.h>

enum { MAX_NODES = 24 };
typedef uint32_t Set; // of nodes

static uint32_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*state >> 33);
}

static Graph random_graph(Arena *arena, uint64_t seed) {
  uint32_t count = 2 + next_random(&seed) % (MAX_NODES - 1);
  Edges edges = {0};
  for (uint32_t node = 0; node < count; node++)
    for (uint32_t left = 1 + next_random(&seed) % 2; left > 0; left--)
      vec_push(arena, &edges, (Edge){node, 1 + next_random(&seed) % (count - 1)});
  return graph_from_edges(arena, count, &edges);
}

static Set successors_of(const Graph *graph, Set nodes) {
  Set successors = 0;
  for (uint32_t node = 0; node < graph->count; node++) {
    Nodes targets = graph_targets(graph, node);
    vec_each(target, &targets)
      successors |= (nodes >> node & 1) << *target;
  }
  return successors;
}

static Set reached_without(const Graph *graph, Set avoided) {
  Set reached = 1 & ~avoided;
  for (uint32_t round = 0; round < graph->count; round++)
    reached |= successors_of(graph, reached) & ~avoided;
  return reached;
}

static Set dominated_by(const Graph *graph, uint32_t node) {
  return reached_without(graph, 0) & ~reached_without(graph, 1U << node);
}

static Set iterated_frontier(const Set *frontiers, uint32_t count, uint32_t start) {
  Set merges = frontiers[start];
  for (uint32_t step = 0; step < count * count; step++)
    merges |= merges >> step % count & 1 ? frontiers[step % count] : 0;
  return merges;
}

static void check(Arena *arena, const Graph *graph) {
  Graph reversed = graph_reversed(arena, graph);
  Dominators tree = dominator_tree(arena, graph, &reversed);
  Set frontiers[MAX_NODES];
  for (uint32_t node = 0; node < graph->count; node++) {
    Set dominated = dominated_by(graph, node);
    for (uint32_t other = 0; other < graph->count; other++)
      assert(dominates(&tree, node, other) == (dominated >> other & 1));
    frontiers[node] = successors_of(graph, dominated) & ~(dominated & ~(1U << node));
  }
  const Frontiers *index = index_frontiers(arena, graph, &tree);
  for (uint32_t node = 0; node < graph->count; node++) {
    if (!tree.size[node])
      continue;
    Nodes merges = merge_set(index, node, 0, UINT32_MAX);
    Set found = 0;
    vec_each(merge, &merges)
      found ^= 1U << *merge;
    assert(found == iterated_frontier(frontiers, graph->count, node));
  }
}

int main(void) {
  for (uint64_t seed = 0; seed < 2000; seed++) {
    Arena arena = {0};
    Graph graph = random_graph(&arena, seed);
    check(&arena, &graph);
    arena_free(&arena);
  }
  return 0;
}
