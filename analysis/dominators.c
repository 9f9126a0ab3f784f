// Lengauer and Tarjan's algorithm, with path compression. The iterative one of Cooper, Harvey and
// Kennedy is shorter, but quadratic on a long chain of early exits.
#include "analysis/dominators.h"

// Vertices are numbered from 1 in the order of a depth-first search, and 0 stands for none.
typedef struct Vertex {
  uint32_t node;
  uint32_t parent; // in the search
  uint32_t semidominator, dominator;
  uint32_t ancestor;            // in the forest of the vertices done so far
  uint32_t lowest;              // has the least semidominator on the path up to the ancestor
  uint32_t bucket, bucket_next; // lists the vertices that this one semidominates
} Vertex;

typedef struct Search {
  Vertex *vertices;
  uint32_t count;
  uint32_t *number; // by node
  uint32_t *stack;
} Search;

static Search search_from_entry(Arena *arena, const Graph *graph) {
  Search search = {.vertices = arena_array(arena, Vertex, graph->count + 1),
                   .number = arena_array(arena, uint32_t, graph->count),
                   .stack = arena_array(arena, uint32_t, graph->count)};
  Edges pending = {0}; // from a vertex, to a node
  vec_push(arena, &pending, (Edge){0, 0});
  while (pending.count) {
    Edge edge = vec_pop(&pending);
    if (search.number[edge.to])
      continue;
    uint32_t number = search.number[edge.to] = ++search.count;
    search.vertices[number] =
        (Vertex){.node = edge.to, .parent = edge.from, .semidominator = number, .lowest = number};
    Nodes targets = graph_targets(graph, edge.to);
    vec_each(target, &targets)
      vec_push(arena, &pending, (Edge){number, *target});
  }
  return search;
}

static const Vertex *lowest_above(const Search *search, uint32_t start) {
  Vertex *v = search->vertices;
  uint32_t height = 0;
  for (uint32_t at = start; v[v[at].ancestor].ancestor; at = v[at].ancestor)
    search->stack[height++] = at;
  while (height) {
    Vertex *vertex = &v[search->stack[--height]];
    const Vertex *ancestor = &v[vertex->ancestor];
    if (v[ancestor->lowest].semidominator < v[vertex->lowest].semidominator)
      vertex->lowest = ancestor->lowest;
    vertex->ancestor = ancestor->ancestor;
  }
  return &v[v[start].lowest];
}

static void find_dominators(const Search *search, const Graph *predecessors) {
  Vertex *v = search->vertices;
  for (uint32_t at = search->count; at > 1; at--) {
    Nodes sources = graph_targets(predecessors, v[at].node);
    vec_each(source, &sources) {
      uint32_t from = search->number[*source];
      uint32_t candidate = from ? lowest_above(search, from)->semidominator : at;
      if (candidate < v[at].semidominator)
        v[at].semidominator = candidate;
    }
    v[at].bucket_next = v[v[at].semidominator].bucket;
    v[v[at].semidominator].bucket = at;
    uint32_t parent = v[at].ancestor = v[at].parent;
    for (uint32_t member = v[parent].bucket; member; member = v[member].bucket_next) {
      const Vertex *lowest = lowest_above(search, member);
      v[member].dominator = lowest->semidominator < parent ? (uint32_t)(lowest - v) : parent;
    }
    v[parent].bucket = 0;
  }
  for (uint32_t at = 2; at <= search->count; at++)
    if (v[at].dominator != v[at].semidominator)
      v[at].dominator = v[v[at].dominator].dominator;
}

// The search meets a node after its dominators.
static void lay_out_tree(const Search *search, const Dominators *tree) {
  const Vertex *v = search->vertices;
  for (uint32_t at = search->count; at > 1; at--) {
    uint32_t node = v[at].node;
    tree->parent[node] = v[v[at].dominator].node;
    tree->size[tree->parent[node]] += ++tree->size[node];
  }
  tree->size[0]++;
  tree->order[0] = 0;
  uint32_t *last_taken = search->stack; // of the positions in each node's subtree
  last_taken[0] = 0;
  for (uint32_t at = 2; at <= search->count; at++) {
    uint32_t node = v[at].node;
    last_taken[node] = tree->order[node] = last_taken[tree->parent[node]] + 1;
    last_taken[tree->parent[node]] += tree->size[node];
  }
}

Dominators dominator_tree(Arena *arena, const Graph *successors, const Graph *predecessors) {
  uint32_t count = successors->count;
  Dominators tree = {arena_array(arena, uint32_t, count), arena_array(arena, uint32_t, count),
                     arena_array(arena, uint32_t, count)};
  for (uint32_t node = 0; node < count; node++)
    tree.parent[node] = tree.order[node] = NO_BLOCK;
  Arena temporary = {0};
  Search search = search_from_entry(&temporary, successors);
  find_dominators(&search, predecessors);
  lay_out_tree(&search, &tree);
  arena_free(&temporary);
  return tree;
}

typedef struct Result {
  Dominators tree; // first, for dominators_of
  LLVMValueRef function;
} Result;

static void *compute(Unit *unit, Arena *arena, LLVMValueRef function) {
  const Cfg *cfg = cfg_of(unit, function);
  Result result = {dominator_tree(arena, &cfg->successors, &cfg->predecessors), function};
  return arena_copy(arena, &result, sizeof result);
}

static void print(Unit *unit, const void *printed, FILE *out) {
  const Result *result = printed;
  const Cfg *cfg = cfg_of(unit, result->function);
  for (uint32_t block = 1; block < cfg->count; block++)
    cfg_print_list(cfg, block, "under", (Nodes){&result->tree.parent[block], 1}, out);
}

const Analysis dominators_analysis = {
    .name = "dominators", .reads = ASPECT_BLOCKS, .compute = compute, .print = print};
