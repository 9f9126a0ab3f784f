// The routes to one destination form a tree of junctions. A phi's operands merge along that tree.
#include "lowering/build/edit.h"
#include "lowering/vulkan/flow/repair.h"
#include "utils/sorted.h"

LLVMValueRef add_phi(const Routing *routing, uint32_t node, LLVMTypeRef type) {
  LLVMBasicBlockRef block = routing->nodes.items[node].block;
  LLVMPositionBuilder(routing->unit->builder, block, LLVMGetFirstInstruction(block));
  return LLVMBuildPhi(routing->unit->builder, type, "");
}

static bool is_available_at(const Repair *repair, LLVMValueRef value, uint32_t node) {
  if (!LLVMIsAInstruction(value))
    return true;
  uint32_t home = node_of(repair, LLVMGetInstructionParent(value));
  return repair->after && strictly_dominates(repair->after, home, node);
}

LLVMValueRef merge_values(const Repair *repair, uint32_t node, LLVMTypeRef type,
                          const LLVMValueRef *values) {
  const Routing *routing = repair->routing;
  Nodes links = graph_targets(&routing->incoming, node);
  LLVMValueRef only = NULL;
  bool differ = false;
  bool partial = false;
  for (uint32_t i = 0; i < links.count; i++) {
    differ |= only && values[i] && values[i] != only;
    partial |= !values[i];
    only = only ? only : values[i];
  }
  if (only && !differ && (!partial || is_available_at(repair, only, node)))
    return only;
  LLVMValueRef phi = add_phi(routing, node, type);
  for (uint32_t i = 0; i < links.count; i++)
    add_phi_entry(routing, phi, links.items[i], values[i]);
  return phi;
}

void add_phi_entry(const Routing *routing, LLVMValueRef phi, uint32_t link, LLVMValueRef value) {
  if (!value)
    value = LLVMGetPoison(LLVMTypeOf(phi));
  LLVMAddIncoming(phi, &value, &routing->nodes.items[routing->links.items[link].from].block, 1);
}

typedef struct Carrier {
  const Repair *repair;
  uint32_t destination;
  Indices route;        // the junctions on the way there, ascending
  uint32_t *carries;    // by link: the destination that it was last found to serve
  uint32_t *visited;    // by node: likewise
  LLVMValueRef *values; // by node: the phi's operand on leaving it
  LLVMValueRef *merged; // room for one value an edge
} Carrier;

static uint32_t link_towards(const Routing *routing, uint32_t junction, uint32_t destination) {
  uint32_t low = first_link(routing, junction);
  uint32_t last = low + routing->nodes.items[junction].link_count - 1;
  for (uint32_t high = last; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (routing->links.items[middle].destination < destination)
      low = middle + 1;
    else
      high = middle;
  }
  return routing->links.items[low].destination == destination ? low : last;
}

// Follows the links that leave blocks for the destination. Fails when the route costs too much.
static bool trace_route(Carrier *carrier, Nodes links) {
  const Routing *routing = carrier->repair->routing;
  uint32_t destination = carrier->destination;
  uint64_t allowance =
      phi_entry_allowance(graph_targets(&routing->cfg->predecessors, destination).count);
  uint64_t entries = 0;
  carrier->route.count = 0;
  vec_each(start, &links)
    for (uint32_t link = *start;;) {
      carrier->carries[link] = destination;
      uint32_t node = routing->links.items[link].to;
      if (node == destination || carrier->visited[node] == destination)
        break;
      carrier->visited[node] = destination;
      vec_push(routing->arena, &carrier->route, node);
      entries += graph_targets(&routing->incoming, node).count;
      if (entries > allowance)
        return false;
      link = link_towards(routing, node, destination);
    }
  sort_indices(&carrier->route);
  return true;
}

static LLVMValueRef merge_at(const Carrier *carrier, uint32_t node, LLVMTypeRef type) {
  const Routing *routing = carrier->repair->routing;
  Nodes links = graph_targets(&routing->incoming, node);
  for (uint32_t i = 0; i < links.count; i++)
    carrier->merged[i] = carrier->carries[links.items[i]] == carrier->destination
                             ? carrier->values[routing->links.items[links.items[i]].from]
                             : NULL;
  return merge_values(carrier->repair, node, type, carrier->merged);
}

static LLVMValueRef carry_in_phis(const Carrier *carrier, LLVMValueRef phi) {
  const Cfg *cfg = carrier->repair->routing->cfg;
  for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++)
    carrier->values[cfg_number(cfg, LLVMGetIncomingBlock(phi, i))] = LLVMGetIncomingValue(phi, i);
  vec_each(node, &carrier->route)
    carrier->values[*node] = merge_at(carrier, *node, LLVMTypeOf(phi));
  return merge_at(carrier, carrier->destination, LLVMTypeOf(phi));
}

// Builds the load before `first`, which follows the block's phis.
static LLVMValueRef carry_in_slot(const Routing *routing, LLVMValueRef phi, LLVMValueRef first) {
  LLVMBuilderRef builder = routing->unit->builder;
  LLVMValueRef slot = add_alloca(routing->unit, routing->function, LLVMTypeOf(phi));
  LLVMPositionBuilderBefore(builder, first);
  LLVMValueRef loaded = LLVMBuildLoad2(builder, LLVMTypeOf(phi), slot, "");
  for (unsigned i = 0, count = LLVMCountIncoming(phi); i < count; i++) {
    LLVMPositionBuilderBefore(builder, LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, i)));
    LLVMBuildStore(builder, LLVMGetIncomingValue(phi, i), slot);
  }
  return loaded;
}

static void repair_destination(Carrier *carrier, Nodes links) {
  const Routing *routing = carrier->repair->routing;
  LLVMValueRef phi = carrier->repair->first_original[carrier->destination];
  if (!LLVMIsAPHINode(phi))
    return;
  bool affordable = trace_route(carrier, links);
  if (affordable && !carrier->route.count)
    return;
  LLVMValueRef first = after_phis(phi);
  while (LLVMIsAPHINode(phi)) {
    LLVMValueRef next = LLVMGetNextInstruction(phi);
    if (!affordable)
      first = carry_in_slot(routing, phi, first);
    replace_instruction(phi, affordable ? carry_in_phis(carrier, phi) : first);
    phi = next;
  }
}

void repair_phis(const Repair *repair) {
  const Routing *routing = repair->routing;
  Arena *arena = routing->arena;
  Edges edges = {0};
  for (uint32_t link = 0; link < routing->block_links; link++)
    vec_push(arena, &edges, (Edge){routing->links.items[link].destination, link});
  Graph arrivals = graph_from_edges(arena, routing->cfg->count, &edges);
  Carrier carrier = {
      .repair = repair,
      .carries = arena_array(arena, uint32_t, routing->links.count),
      .visited = arena_array(arena, uint32_t, routing->nodes.count),
      .values = arena_array(arena, LLVMValueRef, routing->nodes.count),
      .merged = arena_array(arena, LLVMValueRef, routing->incoming.first[routing->nodes.count])};
  for (carrier.destination = 1; carrier.destination < routing->cfg->count; carrier.destination++)
    repair_destination(&carrier, graph_targets(&arrivals, carrier.destination));
}
