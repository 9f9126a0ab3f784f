// Directed graphs over the numbers 0 to count - 1, and the walks that several analyses share.
#pragma once

#include "utils/vec.h"

typedef struct Edge {
  uint32_t from, to;
} Edge;
typedef Vec(Edge) Edges;

typedef struct Graph {
  uint32_t count;
  uint32_t *first;   // node n's targets are targets[first[n]] up to targets[first[n + 1]]
  uint32_t *targets; // each node's in the order that its edges were given
} Graph;

typedef struct Nodes {
  const uint32_t *items;
  uint32_t count;
} Nodes;

Graph graph_from_edges(Arena *arena, uint32_t count, const Edges *edges);
Graph graph_reversed(Arena *arena, const Graph *graph);

static inline Nodes graph_targets(const Graph *graph, uint32_t node) {
  return (Nodes){graph->targets + graph->first[node], graph->first[node + 1] - graph->first[node]};
}

// The nodes that `root` reaches, each after all that it leads to, cycles aside. Later targets are
// visited first, so that the reverse of this order keeps a node's targets in their own order.
Indices graph_postorder(Arena *arena, const Graph *graph, uint32_t root);

// Numbers each node's strongly connected component. An edge never leads to a higher number.
uint32_t *graph_components(Arena *arena, const Graph *graph);
