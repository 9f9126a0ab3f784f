// Each strongly connected component of the call tree gets a digest. It takes in the short digests
// of what it refers to, and only points to the long ones. So a walk skips all that adds nothing.
#include "analysis/reach.h"

#include "analysis/call_tree.h"

enum { MOST_COPIED = 64 };

typedef struct Digest {
  Facts facts;
  Indices rest; // components whose facts it has too
  // The last component, counted from 1, that took this one in, and that listed it in `rest`.
  uint32_t taken_by, listed_by;
} Digest;

struct Reach {
  Arena *arena;
  Map numbers; // the call tree's
  const uint32_t *component;
  Digest *digests;
  uint32_t current; // the component that is being digested
  Map holders;      // a fact's key -> the last component that had it, counted from 1
};

static bool is_new_to_current(const Reach *reach, uint32_t *last) {
  bool is_new = *last != reach->current + 1;
  *last = reach->current + 1;
  return is_new;
}

void add_reached_fact(Reach *reach, uint64_t key, void *detail) {
  MapValue *holder = map_entry(reach->arena, &reach->holders, key);
  if (holder->number != reach->current + 1)
    vec_push(reach->arena, &reach->digests[reach->current].facts, (Fact){key, detail});
  holder->number = reach->current + 1;
}

static void point_to(Reach *reach, uint32_t component) {
  if (is_new_to_current(reach, &reach->digests[component].listed_by))
    vec_push(reach->arena, &reach->digests[reach->current].rest, component);
}

static void take_in(Reach *reach, uint32_t component) {
  Digest *digest = &reach->digests[component];
  if (component == reach->current || !is_new_to_current(reach, &digest->taken_by))
    return;
  if (digest->facts.count + digest->rest.count > MOST_COPIED) {
    point_to(reach, component);
    return;
  }
  vec_each(fact, &digest->facts)
    add_reached_fact(reach, fact->key, fact->detail);
  vec_each(other, &digest->rest)
    point_to(reach, *other);
}

const Reach *gather_facts(Unit *unit, Arena *arena, FactFinder *find, void *context) {
  const CallTree *tree = call_tree_of(unit);
  uint32_t count = tree->graph.count;
  Reach *reach = arena_new(arena, Reach);
  *reach = (Reach){arena, tree->numbers, graph_components(arena, &tree->graph),
                   .digests = arena_array(arena, Digest, count)};
  Edges membership = {0};
  for (uint32_t node = 0; node < count; node++)
    if (tree->nodes.items[node])
      vec_push(arena, &membership, (Edge){reach->component[node], node});
  Graph members = graph_from_edges(arena, count, &membership);
  for (; reach->current < count; reach->current++) {
    Nodes nodes = graph_targets(&members, reach->current);
    vec_each(node, &nodes) {
      if (call_tree_reaches(tree, tree->nodes.items[*node]))
        find(reach, tree->nodes.items[*node], context);
      Nodes targets = graph_targets(&tree->graph, *node);
      vec_each(target, &targets)
        take_in(reach, reach->component[*target]);
    }
  }
  return reach;
}

Facts facts_from(const Reach *reach, Arena *arena, LLVMValueRef start) {
  uint32_t first = reach->component[map_get_number(&reach->numbers, start)];
  if (!reach->digests[first].rest.count)
    return reach->digests[first].facts;
  Facts facts = {0};
  Indices found = {0};
  Map seen = {0}, keys = {0};
  vec_push(arena, &found, first);
  for (uint32_t i = 0; i < found.count; i++) {
    const Digest *digest = &reach->digests[found.items[i]];
    vec_each(fact, &digest->facts)
      if (!map_entry(arena, &keys, fact->key)->number++)
        vec_push(arena, &facts, *fact);
    vec_each(other, &digest->rest)
      if (!map_entry(arena, &seen, *other + 1)->number++)
        vec_push(arena, &found, *other);
  }
  return facts;
}
