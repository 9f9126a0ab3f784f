#include "utils/graph.h"

#include <stdbool.h>

Graph graph_from_edges(Arena *arena, uint32_t count, const Edges *edges) {
  Graph graph = {count, arena_array(arena, uint32_t, count + 2),
                 arena_array(arena, uint32_t, edges->count)};
  // A counting sort. first[n + 1] serves as node n's cursor, and ends at node n + 1's start.
  vec_each(edge, edges)
    graph.first[edge->from + 2]++;
  for (uint32_t node = 2; node <= count; node++)
    graph.first[node] += graph.first[node - 1];
  vec_each(edge, edges)
    graph.targets[graph.first[edge->from + 1]++] = edge->to;
  return graph;
}

Graph graph_reversed(Arena *arena, const Graph *graph) {
  uint32_t total = graph->first[graph->count];
  Edges edges = {arena_array(arena, Edge, total), total, total};
  for (uint32_t node = 0; node < graph->count; node++)
    for (uint32_t i = graph->first[node]; i < graph->first[node + 1]; i++)
      edges.items[i] = (Edge){graph->targets[i], node};
  return graph_from_edges(arena, graph->count, &edges);
}

static void append_postorder(Arena *arena, const Graph *graph, uint32_t root, bool *seen,
                             Indices *order) {
  typedef struct {
    uint32_t node, targets_left;
  } Visit;
  Vec(Visit) stack = {0};
  seen[root] = true;
  vec_push(arena, &stack, (Visit){root, graph_targets(graph, root).count});
  while (stack.count) {
    Visit *top = &vec_last(&stack);
    if (!top->targets_left) {
      vec_push(arena, order, vec_pop(&stack).node);
      continue;
    }
    uint32_t target = graph_targets(graph, top->node).items[--top->targets_left];
    if (!seen[target])
      vec_push(arena, &stack, (Visit){target, graph_targets(graph, target).count});
    seen[target] = true;
  }
}

Indices graph_postorder(Arena *arena, const Graph *graph, uint32_t root) {
  Indices order = {0};
  append_postorder(arena, graph, root, arena_array(arena, bool, graph->count), &order);
  return order;
}

// Kosaraju and Sharir: in reverse postorder of the reversed graph, a walk of the graph itself stays
// within one component.
uint32_t *graph_components(Arena *arena, const Graph *graph) {
  Graph reversed = graph_reversed(arena, graph);
  bool *seen = arena_array(arena, bool, graph->count);
  Indices order = {0};
  for (uint32_t node = 0; node < graph->count; node++)
    if (!seen[node])
      append_postorder(arena, &reversed, node, seen, &order);

  uint32_t *component = arena_array(arena, uint32_t, graph->count);
  bool *placed = arena_array(arena, bool, graph->count);
  Indices members = {0};
  for (uint32_t number = 0; order.count;) {
    uint32_t node = vec_pop(&order);
    if (placed[node])
      continue;
    append_postorder(arena, graph, node, placed, &members);
    while (members.count)
      component[vec_pop(&members)] = number;
    number++;
  }
  return component;
}
