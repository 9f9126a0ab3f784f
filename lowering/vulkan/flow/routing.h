// A plan to send some of a function's edges through new blocks, called junctions. Control still
// arrives where each edge led, its destination: a junction that serves several destinations learns
// which one is meant from a selector, a phi of block numbers.
//
//     A     B   C              A   B   C
//     |    /    |               \  |  /
//     |   /     |       =>      junction    selector = phi [X, A], [X, B], [Y, C]
//     |  /      |                /    \     br (selector == X), X, Y
//      X        Y               X      Y
//
// Nothing is ever duplicated, and the IR is untouched until routing_apply.
#pragma once

#include "analysis/cfg.h"

// The destination of a junction's last link, when it takes all that the others do not.
#define ANY_OTHER (NO_BLOCK - 1)

// An edge of the new graph. All the edges from one switch to one block share a link.
typedef struct Link {
  uint32_t from, to; // nodes; set `to` to reroute the link
  uint32_t destination;
} Link;

// The blocks of the Cfg, under their own numbers, and after them the junctions.
typedef struct Node {
  LLVMBasicBlockRef block; // a junction has none before routing_apply
  uint32_t first_link, link_count;
} Node;

typedef struct Routing {
  Unit *unit;
  Arena *arena;
  LLVMValueRef function;
  const Cfg *cfg;
  Vec(Node) nodes;
  Vec(Link) links;
  uint32_t *link_of_edge; // parallel to cfg->successors.targets
  uint32_t block_links;   // how many links leave blocks; those that leave junctions follow

  // Filled by routing_apply. There is an entry for each edge in the IR, as a phi needs.
  Graph incoming; // node -> links
} Routing;

// Starts with each link leading straight to its destination.
Routing routing_start(Unit *unit, LLVMValueRef function);

// Adds a junction with a link for each of these ascending destinations, and returns its node. With
// no destination it is unreachable. A link between junctions must lead to a later one, and two
// links of one node must not lead to the same junction.
uint32_t add_junction(Routing *routing, const uint32_t *destinations, uint32_t count);

// Edits the function to fit the plan, keeping it in SSA form. Its Cfg is then stale.
void routing_apply(Routing *routing);

static inline bool is_junction(const Routing *routing, uint32_t node) {
  return node >= routing->cfg->count;
}

static inline uint32_t first_link(const Routing *routing, uint32_t node) {
  return routing->nodes.items[node].first_link;
}
