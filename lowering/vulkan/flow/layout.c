// Structured code is a sequence of blocks and constructs, each of which holds further sequences.
// Control leaves a sequence by a break, a continue or a return, or else falls out of its end
// (SPIR-V section 2.11). So a link to a block that comes later stays open: it joins the other open
// links at each merge block on the way, and a guard lets it bypass whatever is not its destination.
//
//     A                       A
//     | \                     | \            if (a) {
//     B  |                    B  |             if (b) { T; next = M; } else next = E;
//     | \|         =>        ... |           } else next = E;
//     T  E                   guard           if (next == E) E;
//     | /                     |  E           M;
//     M                       M /
//
// Code that is structured already needs no guard. No block gets more than one guard and one merge
// block, and no link more than one block of its own.
#include "lowering/vulkan/flow/layout.h"

#include "analysis/dominators.h"
#include "lowering/vulkan/flow/limits.h"
#include "lowering/vulkan/flow/nesting.h"

typedef struct Loop {
  uint32_t header;
  Indices breaks, continues; // links
} Loop;

typedef struct Sequence {
  Loop *loop; // the innermost
  unsigned depth;
  uint32_t first_open, first_waiting; // its part of the two stacks
  uint32_t *unset_merge;              // of the construct that it ends in, if it ends in one
} Sequence;

typedef struct Builder {
  Routing *routing;
  Nesting nesting;
  const Dominators *tree;
  Vec(Placed *) placed;
  uint32_t last_merge; // the latest node to become a merge block
  Indices loads;       // by link: how many of the function's own links it stands for
  Indices open;        // a stack of the links that have no target yet
  Indices waiting;     // a stack of the blocks to place next
} Builder;

typedef enum Way { INTO_ARM, ONWARD, BREAK, CONTINUE } Way;

static Sequence nested_in(const Builder *b, const Sequence *outer) {
  return (Sequence){outer->loop, outer->depth + 1, b->open.count, b->waiting.count, NULL};
}

// Whether all that `block` dominates may go in a construct of this sequence.
static bool may_nest(const Builder *b, const Sequence *s, uint32_t block) {
  return s->depth < nesting_limits(b->routing->unit).flat_depth ||
         b->tree->size[block] <= SMALL_REGION;
}

static uint32_t destination_of(const Builder *b, uint32_t link) {
  return b->routing->links.items[link].destination;
}

static Way way_to(const Builder *b, const Sequence *s, uint32_t block) {
  const Seat *seat = &b->nesting.seats[block];
  if (block == s->loop->header)
    return CONTINUE;
  if (seat->loop != s->loop->header)
    return BREAK;
  return seat->is_arm && may_nest(b, s, block) ? INTO_ARM : ONWARD;
}

static bool leaves_sequence(Way way) { return way == BREAK || way == CONTINUE; }

static void push(const Builder *b, Indices *stack, uint32_t item) {
  vec_push(b->routing->arena, stack, item);
}

// Open links.

static uint32_t load_of(const Builder *b, const Indices *links, uint32_t first) {
  uint32_t load = 0;
  for (uint32_t i = first; i < links->count; i++)
    load += b->loads.items[links->items[i]];
  return load;
}

// There is at least one open link.
static uint32_t open_destination(const Builder *b, const Sequence *s) {
  uint32_t destination = destination_of(b, vec_last(&b->open));
  for (uint32_t i = s->first_open; i < b->open.count; i++)
    if (destination_of(b, b->open.items[i]) != destination)
      return ANY_OTHER;
  return destination;
}

// Makes `node` the target of the open links, and the merge block of what it follows.
static Placed *append(Builder *b, Sequence *s, uint32_t node) {
  while (b->open.count > s->first_open)
    b->routing->links.items[vec_pop(&b->open)].to = node;
  if (s->unset_merge)
    b->last_merge = *s->unset_merge = node;
  s->unset_merge = NULL;
  Placed *placed = arena_new(b->routing->arena, Placed);
  *placed = (Placed){node, NO_BLOCK, NO_BLOCK, NO_BLOCK};
  vec_push(b->routing->arena, &b->placed, placed);
  return placed;
}

// Gathers the open links in an empty block, and returns its link.
static uint32_t append_join(Builder *b, Sequence *s, uint32_t destination) {
  uint32_t join = add_junction(b->routing, &destination, 1);
  push(b, &b->loads, load_of(b, &b->open, s->first_open));
  append(b, s, join);
  return first_link(b->routing, join);
}

// Splits the open links: `load` of them are for `block`, and take the junction's first link.
static Placed *append_fork(Builder *b, Sequence *s, uint32_t block, uint32_t load) {
  push(b, &b->loads, load);
  push(b, &b->loads, load_of(b, &b->open, s->first_open) - load);
  return append(b, s, add_junction(b->routing, (uint32_t[]){block, ANY_OTHER}, 2));
}

// Gives a construct at the end of the sequence its merge block. At most one link stays open.
static void seal(Builder *b, Sequence *s) {
  if (!s->unset_merge)
    return;
  if (b->open.count == s->first_open)
    append(b, s, add_junction(b->routing, NULL, 0));
  else
    push(b, &b->open, append_join(b, s, open_destination(b, s)));
}

// Gives a link a block of its own, and returns the link that leads on.
static uint32_t pad(Builder *b, Sequence *s, uint32_t link) {
  push(b, &b->open, link);
  return append_join(b, s, destination_of(b, link));
}

static void follow(Builder *b, const Sequence *s, uint32_t link) {
  Way way = way_to(b, s, destination_of(b, link));
  if (leaves_sequence(way))
    push(b, way == BREAK ? &s->loop->breaks : &s->loop->continues, link);
  else
    push(b, &b->open, link);
  if (way == INTO_ARM)
    push(b, &b->waiting, destination_of(b, link));
}

// Branches.
// NOLINTBEGIN(misc-no-recursion): limits.h bounds the depth.

static void place_waiting(Builder *b, Sequence *s);

static void place_arm(Builder *b, const Sequence *s, uint32_t link) {
  Sequence arm = nested_in(b, s);
  if (way_to(b, s, destination_of(b, link)) == INTO_ARM) {
    push(b, &b->open, link);
    push(b, &b->waiting, destination_of(b, link));
  } else {
    follow(b, s, pad(b, &arm, link));
  }
  place_waiting(b, &arm);
  seal(b, &arm);
}

// A case must be a block of the switch's own, or its merge block.
static void place_switch(Builder *b, Sequence *s, Placed *header) {
  Node node = b->routing->nodes.items[header->node];
  bool reaches_merge = false;
  for (uint32_t link = node.first_link; link < node.first_link + node.link_count; link++) {
    if (!reaches_merge && way_to(b, s, destination_of(b, link)) == ONWARD) {
      reaches_merge = true;
      follow(b, s, link);
    } else {
      place_arm(b, s, link);
    }
  }
  s->unset_merge = &header->selection_merge;
}

// Of two links, the one that ranks lower is placed first: a way out, and then the smaller arm.
static uint32_t rank_of(const Builder *b, const Sequence *s, uint32_t link) {
  Way way = way_to(b, s, destination_of(b, link));
  if (way == INTO_ARM)
    return b->tree->size[destination_of(b, link)];
  return leaves_sequence(way) ? 0 : UINT32_MAX;
}

static void place_conditional(Builder *b, Sequence *s, Placed *header) {
  uint32_t links = first_link(b->routing, header->node);
  bool swap = rank_of(b, s, links + 1) < rank_of(b, s, links);
  uint32_t first = links + swap;
  uint32_t second = links + !swap;
  Way first_way = way_to(b, s, destination_of(b, first));
  Way second_way = way_to(b, s, destination_of(b, second));
  if (leaves_sequence(first_way)) { // A conditional break or continue is no construct.
    follow(b, s, first);
    follow(b, s, second_way == first_way ? pad(b, s, second) : second);
    return;
  }
  place_arm(b, s, first);
  // If nothing falls out of the first arm, the second need not nest: it is the merge block.
  if (second_way == INTO_ARM && b->open.count > s->first_open)
    place_arm(b, s, second);
  else
    follow(b, s, second);
  s->unset_merge = &header->selection_merge;
}

static void await(Builder *b, const Sequence *s, const Graph *followers, uint32_t block) {
  Nodes blocks = graph_targets(followers, block);
  for (uint32_t i = blocks.count; i-- > 0;)
    if (!b->nesting.seats[blocks.items[i]].is_arm || !may_nest(b, s, blocks.items[i]))
      push(b, &b->waiting, blocks.items[i]);
}

static void place_terminator(Builder *b, Sequence *s, Placed *placed) {
  Node node = b->routing->nodes.items[placed->node];
  await(b, s, &b->nesting.under, placed->node);
  if (LLVMIsASwitchInst(LLVMGetBasicBlockTerminator(node.block)))
    place_switch(b, s, placed);
  else if (node.link_count == 2)
    place_conditional(b, s, placed);
  else if (node.link_count == 1)
    follow(b, s, node.first_link);
}

// Loops.

// What falls out of a loop's body came from an inner loop, and is to break or to continue.
static void finish_body(Builder *b, Sequence *body) {
  Loop *loop = body->loop;
  uint32_t load = load_of(b, &b->open, body->first_open);
  uint32_t continuing = b->nesting.seats[loop->header].latches - load_of(b, &loop->continues, 0);
  if (continuing && continuing < load) {
    uint32_t links = first_link(b->routing, append_fork(b, body, loop->header, continuing)->node);
    push(b, &loop->continues, links);
    push(b, &loop->breaks, links + 1);
    return;
  }
  seal(b, body);
  if (load)
    push(b, continuing ? &loop->continues : &loop->breaks, vec_pop(&b->open));
}

// A lone latch at the end of the body is the continue target, unless it is a merge block.
static uint32_t place_continue_target(Builder *b, Sequence *body) {
  const Loop *loop = body->loop;
  uint32_t last = vec_last(&b->placed)->node;
  Link *link = &b->routing->links.items[loop->continues.items[0]];
  if (loop->continues.count == 1 && link->from == last && last != b->last_merge) {
    link->to = loop->header;
    return last;
  }
  vec_each(latch, &loop->continues)
    push(b, &b->open, *latch);
  append_join(b, body, loop->header);
  return vec_last(&b->placed)->node;
}

static void place_loop(Builder *b, Sequence *s, Placed *header) {
  await(b, s, &b->nesting.after_loop, header->node);
  Loop loop = {.header = header->node};
  Sequence body = nested_in(b, s);
  body.loop = &loop;
  place_terminator(b, &body, header);
  place_waiting(b, &body);
  finish_body(b, &body);
  header->continue_target = place_continue_target(b, &body);

  vec_each(link, &loop.breaks)
    push(b, &b->open, *link);
  s->unset_merge = &header->loop_merge;
  uint32_t destination = loop.breaks.count ? open_destination(b, s) : ANY_OTHER;
  if (destination != ANY_OTHER && leaves_sequence(way_to(b, s, destination)))
    follow(b, s, append_join(b, s, destination));
}

// Sequences.

static void place_block(Builder *b, Sequence *s, uint32_t block) {
  Placed *placed = append(b, s, block);
  if (b->nesting.seats[block].latches)
    place_loop(b, s, placed);
  else
    place_terminator(b, s, placed);
}

static void place_guarded(Builder *b, Sequence *s, uint32_t block) {
  Placed *guard = append_fork(b, s, block, b->nesting.seats[block].arrivals);
  uint32_t links = first_link(b->routing, guard->node);
  Sequence guarded = nested_in(b, s);
  push(b, &b->open, links);
  place_block(b, &guarded, block);
  if (may_nest(b, s, block))
    place_waiting(b, &guarded);
  seal(b, &guarded);
  push(b, &b->open, links + 1);
  s->unset_merge = &guard->selection_merge;
}

// When a block's turn comes, every link that leads forward to it is among the open ones.
static void place_waiting(Builder *b, Sequence *s) {
  while (b->waiting.count > s->first_waiting) {
    uint32_t block = vec_pop(&b->waiting);
    if (load_of(b, &b->open, s->first_open) == b->nesting.seats[block].arrivals)
      place_block(b, s, block);
    else
      place_guarded(b, s, block);
  }
}

// NOLINTEND(misc-no-recursion)

Layout lay_out(Routing *routing) {
  Builder b = {.routing = routing,
               .nesting = plan_nesting(routing),
               .tree = dominators_of(routing->unit, routing->function)};
  for (uint32_t link = 0; link < routing->links.count; link++)
    push(&b, &b.loads, 1);
  Loop none = {.header = NO_BLOCK};
  Sequence body = {.loop = &none};
  push(&b, &b.waiting, 0);
  place_waiting(&b, &body);
  seal(&b, &body);

  Layout layout = {0};
  vec_each(placed, &b.placed)
    vec_push(routing->arena, &layout, **placed);
  return layout;
}
