// Cycles are taken apart from the outside in, after Steensgaard, "Sequentializing program
// dependence graphs for irreducible programs". In each strongly connected component some edges are
// chosen as the back edges. If they and the edges from outside lead to more than one block, all go
// through a junction, which becomes the loop's header. What remains holds the inner cycles.
//
//       entry                entry
//       /   \                  |
//      A <-> B      =>     junction <--+
//                           /    \     |
//                          A      B    |
//                          +------+----+
//
// Work-items that run a loop in step meet at a barrier only if they reach it in the same iteration.
// That is the source's own rule for a loop with one way in and one way round. In any other cycle
// there is no telling what an iteration was, so there the edges into the convergent blocks become
// the back edges: each iteration then takes all work-items from one barrier to the next. Where
// uniformity shows that they stay in step anyway, the source's own header will do.
#include "lowering/vulkan/flow/cycles.h"

#include "analysis/convergence.h"
#include "analysis/loops.h"
#include "analysis/uniformity/uniformity.h"
#include "lowering/vulkan/flow/limits.h"
#include "lowering/vulkan/flow/routing.h"
#include "utils/sorted.h"

typedef struct Tamer {
  Routing routing;
  const bool *convergent; // by block, or NULL
  Indices links;          // those that may yet be part of a cycle, or enter one
  uint32_t *led_to;       // by node: the last junction that one of its links was sent to

  // For one level of nesting.
  Arena arena;
  unsigned level;
  const uint32_t *component;       // by node
  const uint32_t *quiet_component; // likewise, in the graph without the convergent blocks
} Tamer;

typedef enum BackEdges {
  INTO_ENTRIES,
  INTO_CONVERGENT_BLOCKS,
  ALL_RETREATING, // leaves no inner cycle
} BackEdges;

static const Link *link_at(const Tamer *tamer, uint32_t link) {
  return &tamer->routing.links.items[link];
}

static bool is_convergent(const Tamer *tamer, uint32_t node) {
  return tamer->convergent && !is_junction(&tamer->routing, node) && tamer->convergent[node];
}

static bool is_internal(const Tamer *tamer, const Link *link) {
  return tamer->component[link->from] == tamer->component[link->to];
}

static const uint32_t *find_components(Tamer *tamer, bool quiet) {
  Edges edges = {0};
  vec_each(index, &tamer->links) {
    const Link *link = link_at(tamer, *index);
    if (!quiet || !is_convergent(tamer, link->to))
      vec_push(&tamer->arena, &edges, (Edge){link->from, link->to});
  }
  Graph graph = graph_from_edges(&tamer->arena, tamer->routing.nodes.count, &edges);
  return graph_components(&tamer->arena, &graph);
}

// `links` are those that lead into a component or within it, and `entries` its entry blocks.
static BackEdges choose_back_edges(const Tamer *tamer, Nodes links, const Indices *entries) {
  bool has_convergent = false;
  bool has_quiet_cycle = false;
  unsigned latches = 0;
  vec_each(index, &links) {
    const Link *link = link_at(tamer, *index);
    has_convergent |= is_convergent(tamer, link->to);
    if (!tamer->convergent || link->to != entries->items[0] || !is_internal(tamer, link))
      continue;
    latches++;
    has_quiet_cycle |= !is_convergent(tamer, link->to) &&
                       tamer->quiet_component[link->from] == tamer->quiet_component[link->to];
  }
  bool too_deep = tamer->level >= nesting_limits(tamer->routing.unit).loop_depth;
  if (has_convergent && (too_deep || entries->count > 1 || (latches > 1 && has_quiet_cycle)))
    return INTO_CONVERGENT_BLOCKS;
  return too_deep ? ALL_RETREATING : INTO_ENTRIES;
}

static bool is_back_edge(const Tamer *tamer, const Link *link, BackEdges choice,
                         const Indices *entries) {
  if (choice == INTO_CONVERGENT_BLOCKS)
    return is_convergent(tamer, link->to);
  if (choice == ALL_RETREATING)
    return link->to <= link->from;
  uint32_t at = count_below(entries->items, entries->count, link->to);
  return at < entries->count && entries->items[at] == link->to;
}

// Ascending, and without repeats.
static Indices targets_of(Tamer *tamer, const Indices *links) {
  Indices targets = {0};
  vec_each(link, links)
    vec_push(&tamer->arena, &targets, link_at(tamer, *link)->to);
  sort_indices(&targets);
  uint32_t kept = 0;
  vec_each(target, &targets)
    if (!kept || targets.items[kept - 1] != *target)
      targets.items[kept++] = *target;
  targets.count = kept;
  return targets;
}

// A phi tells edges apart by their source, so a node's further links each get a block of their own.
static void separate_sources(Tamer *tamer, const Indices *links) {
  Routing *routing = &tamer->routing;
  uint32_t stamp = routing->nodes.count;
  vec_each(index, links) {
    Link link = *link_at(tamer, *index);
    if (tamer->led_to[link.from] == stamp) {
      uint32_t pad = add_junction(routing, &link.destination, 1);
      routing->links.items[*index].to = pad;
      *index = first_link(routing, pad);
    }
    tamer->led_to[link.from] = stamp;
  }
}

// Gives `links` one target, and keeps for the next level those that lead on from there.
static void lead_to_one_header(Tamer *tamer, const Indices *links) {
  Routing *routing = &tamer->routing;
  Indices targets = targets_of(tamer, links);
  if (targets.count == 1)
    return;
  separate_sources(tamer, links);
  uint32_t header = add_junction(routing, targets.items, targets.count);
  vec_each(link, links)
    routing->links.items[*link].to = header;
  for (uint32_t i = 0; i < targets.count; i++)
    vec_push(routing->arena, &tamer->links, first_link(routing, header) + i);
}

static void tame_component(Tamer *tamer, Nodes links) {
  Indices to_header = {0};
  vec_each(link, &links)
    if (!is_internal(tamer, link_at(tamer, *link)))
      vec_push(&tamer->arena, &to_header, *link);
  if (to_header.count == links.count)
    return;
  Indices entries = targets_of(tamer, &to_header);
  BackEdges choice = choose_back_edges(tamer, links, &entries);
  vec_each(link, &links) {
    if (!is_internal(tamer, link_at(tamer, *link)))
      continue;
    if (is_back_edge(tamer, link_at(tamer, *link), choice, &entries))
      vec_push(&tamer->arena, &to_header, *link);
    else
      vec_push(tamer->routing.arena, &tamer->links, *link);
  }
  lead_to_one_header(tamer, &to_header);
}

static void tame_level(Tamer *tamer) {
  uint32_t count = tamer->routing.nodes.count;
  tamer->led_to = arena_array(&tamer->arena, uint32_t, count);
  tamer->component = find_components(tamer, false);
  tamer->quiet_component = tamer->convergent ? find_components(tamer, true) : NULL;
  Edges edges = {0};
  vec_each(link, &tamer->links)
    vec_push(&tamer->arena, &edges, (Edge){tamer->component[link_at(tamer, *link)->to], *link});
  Graph links_by_component = graph_from_edges(&tamer->arena, count, &edges);
  tamer->links.count = 0;
  for (uint32_t component = 0; component < count; component++)
    tame_component(tamer, graph_targets(&links_by_component, component));
  arena_reset(&tamer->arena);
}

static bool has_loop_with_two_latches(const Cfg *cfg) {
  for (uint32_t block = 0; block < cfg->count; block++) {
    Nodes sources = graph_targets(&cfg->predecessors, block);
    if (sources.count > 2 && sources.items[sources.count - 2] >= block)
      return true;
  }
  return false;
}

// Work-items cannot drift apart if all run each barrier and each header, and come there by one
// edge. Control dependence can be quadratic in size, so a large function is not checked for this.
static bool keeps_in_step(Unit *unit, LLVMValueRef function, const bool *convergent) {
  enum { MOST_BLOCKS = 512 };
  const Cfg *cfg = cfg_of(unit, function);
  if (cfg->count > MOST_BLOCKS)
    return false;
  const FunctionUniformity *uniformity = local_uniformity(unit, &unit->scratch, function);
  for (uint32_t block = 1; block < cfg->count; block++) {
    Nodes sources = graph_targets(&cfg->predecessors, block);
    bool is_header = vec_last(&sources) >= block;
    if (((is_header || convergent[block]) && uniformity->blocks[block].variance) ||
        (is_header && variance_of_arrival(uniformity, block)))
      return false;
  }
  return true;
}

bool tame_cycles(Unit *unit, LLVMValueRef function) {
  const Loops *loops = loops_of(unit, function);
  const Cfg *cfg = cfg_of(unit, function);
  bool is_wild = loops->irreducible || loops->deepest > nesting_limits(unit).loop_depth;
  if (!is_wild && !has_loop_with_two_latches(cfg))
    return false;
  Tamer tamer = {.convergent = convergent_blocks(unit, &unit->scratch, function)};
  if (tamer.convergent && keeps_in_step(unit, function, tamer.convergent))
    tamer.convergent = NULL;
  if (!is_wild && !tamer.convergent)
    return false;

  tamer.routing = routing_start(unit, function);
  for (uint32_t link = 0; link < tamer.routing.links.count; link++)
    vec_push(&unit->scratch, &tamer.links, link);
  for (tamer.level = 1; tamer.links.count; tamer.level++)
    tame_level(&tamer);
  arena_free(&tamer.arena);
  routing_apply(&tamer.routing);
  return tamer.routing.nodes.count > cfg->count;
}
