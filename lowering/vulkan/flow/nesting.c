#include "lowering/vulkan/flow/nesting.h"

#include "analysis/convergence.h"
#include "analysis/dominators.h"

// `if (c) { tail; break; }` can keep its tail inside the loop, which saves a test after it. But
// work-items that leave in different iterations then run the tail apart, so it must be short.
enum { MAX_TAIL_INSTRUCTIONS = 32 };

typedef struct Planner {
  const Routing *routing;
  const Loops *loops;
  const Dominators *tree;
  Seat *seats;
  uint32_t *left;       // by block: the outermost loop that holds its dominator but not the block
  uint32_t *exit_count; // by loop: for how many blocks it is that loop
  uint32_t *tail_size;  // by block: the instructions that it dominates, up to the limit
} Planner;

static uint32_t outermost_loop_left(const Loops *loops, uint32_t from, uint32_t to) {
  uint32_t stays_in = is_loop_header(loops, to) ? loops->outer[to] : loops->innermost[to];
  uint32_t left = NO_BLOCK;
  for (uint32_t loop = loops->innermost[from]; loop != stays_in; loop = loops->outer[loop])
    left = loop;
  return left;
}

// A loop or a convergent operation counts as too long.
static uint32_t *measure_tails(const Planner *planner) {
  const Routing *routing = planner->routing;
  const bool *convergent = convergent_blocks(routing->unit, routing->arena, routing->function);
  uint32_t *sizes = arena_array(routing->arena, uint32_t, routing->cfg->count);
  for (uint32_t block = routing->cfg->count - 1; block > 0; block--) {
    if (is_loop_header(planner->loops, block) || (convergent && convergent[block]))
      sizes[block] += MAX_TAIL_INSTRUCTIONS;
    each_instruction(instruction, routing->cfg->blocks[block])
      if (++sizes[block] > MAX_TAIL_INSTRUCTIONS) {
        sizes[block] = MAX_TAIL_INSTRUCTIONS + 1;
        break;
      }
    sizes[planner->tree->parent[block]] += sizes[block];
  }
  return sizes;
}

// One exit at least stays outside, to be the loop's merge block.
static bool take_tail(Planner *planner, uint32_t block) {
  uint32_t *exit_count = &planner->exit_count[planner->left[block]];
  if (planner->seats[block].arrivals > 1 || *exit_count == 1)
    return false;
  if (!planner->tail_size)
    planner->tail_size = measure_tails(planner);
  bool taken = planner->tail_size[block] <= MAX_TAIL_INSTRUCTIONS;
  *exit_count -= taken;
  return taken;
}

static void count_edges(const Planner *planner) {
  const Routing *routing = planner->routing;
  vec_each(link, &routing->links) {
    Seat *seat = &planner->seats[link->to];
    ++*(link->to > link->from ? &seat->arrivals : &seat->latches);
  }
  for (uint32_t block = 1; block < routing->cfg->count; block++) {
    planner->left[block] = outermost_loop_left(planner->loops, planner->tree->parent[block], block);
    if (planner->left[block] != NO_BLOCK)
      planner->exit_count[planner->left[block]]++;
  }
}

Nesting plan_nesting(const Routing *routing) {
  Arena *arena = routing->arena;
  uint32_t count = routing->cfg->count;
  Seat *seats = arena_array(arena, Seat, count);
  Planner planner = {.routing = routing,
                     .loops = loops_of(routing->unit, routing->function),
                     .tree = dominators_of(routing->unit, routing->function),
                     .seats = seats,
                     .left = arena_array(arena, uint32_t, count),
                     .exit_count = arena_array(arena, uint32_t, count)};
  count_edges(&planner);

  bool *in_tail = arena_array(arena, bool, count);
  Edges under = {0};
  Edges after_loop = {0};
  seats[0].loop = NO_BLOCK;
  for (uint32_t block = 1; block < count; block++) {
    uint32_t parent = planner.tree->parent[block];
    uint32_t left = planner.left[block];
    in_tail[block] = in_tail[parent] || (left != NO_BLOCK && take_tail(&planner, block));
    if (left != NO_BLOCK && !in_tail[block]) {
      seats[block].loop = seats[left].loop;
      vec_push(arena, &after_loop, (Edge){left, block});
    } else {
      seats[block].loop = seats[parent].latches ? parent : seats[parent].loop;
      seats[block].is_arm = seats[block].arrivals == 1;
      vec_push(arena, &under, (Edge){parent, block});
    }
  }
  return (Nesting){seats, graph_from_edges(arena, count, &under),
                   graph_from_edges(arena, count, &after_loop)};
}
