#include "lowering/vulkan/flow/routing.h"

#include "lowering/vulkan/flow/repair.h"

static void add_link(Routing *routing, uint32_t destination) {
  vec_last(&routing->nodes).link_count++;
  vec_push(routing->arena, &routing->links,
           (Link){routing->nodes.count - 1, destination, destination});
}

Routing routing_start(Unit *unit, LLVMValueRef function) {
  const Cfg *cfg = cfg_of(unit, function);
  const Graph *edges = &cfg->successors;
  Routing routing = {.unit = unit, .arena = &unit->scratch, .function = function, .cfg = cfg};
  routing.link_of_edge = arena_array(routing.arena, uint32_t, edges->first[cfg->count]);
  uint32_t *links_up_to = arena_array(routing.arena, uint32_t, cfg->count); // the last link there
  for (uint32_t block = 0; block < cfg->count; block++) {
    uint32_t first = routing.links.count;
    vec_push(routing.arena, &routing.nodes, (Node){cfg->blocks[block], first, 0});
    bool shares = LLVMIsASwitchInst(LLVMGetBasicBlockTerminator(cfg->blocks[block]));
    for (uint32_t edge = edges->first[block]; edge < edges->first[block + 1]; edge++) {
      uint32_t target = edges->targets[edge];
      if (!shares || links_up_to[target] <= first) {
        add_link(&routing, target);
        links_up_to[target] = routing.links.count;
      }
      routing.link_of_edge[edge] = links_up_to[target] - 1;
    }
  }
  routing.block_links = routing.links.count;
  return routing;
}

uint32_t add_junction(Routing *routing, const uint32_t *destinations, uint32_t count) {
  vec_push(routing->arena, &routing->nodes, (Node){NULL, routing->links.count, 0});
  for (uint32_t i = 0; i < count; i++)
    add_link(routing, destinations[i]);
  return routing->nodes.count - 1;
}

// The links of the IR's edges, each as often as it has edges.
static Graph incoming_links(const Routing *routing) {
  uint32_t edge_count = routing->cfg->successors.first[routing->cfg->count];
  Edges edges = {0};
  for (uint32_t edge = 0; edge < edge_count; edge++) {
    uint32_t link = routing->link_of_edge[edge];
    vec_push(routing->arena, &edges, (Edge){routing->links.items[link].to, link});
  }
  for (uint32_t link = routing->block_links; link < routing->links.count; link++)
    vec_push(routing->arena, &edges, (Edge){routing->links.items[link].to, link});
  return graph_from_edges(routing->arena, routing->nodes.count, &edges);
}

static void compare_dominance(Repair *repair) {
  const Routing *routing = repair->routing;
  Edges edges = {0};
  vec_each(link, &routing->links)
    vec_push(routing->arena, &edges, (Edge){link->from, link->to});
  repair->successors = graph_from_edges(routing->arena, routing->nodes.count, &edges);
  Graph predecessors = graph_reversed(routing->arena, &repair->successors);
  Dominators after = dominator_tree(routing->arena, &repair->successors, &predecessors);
  repair->after = arena_copy(routing->arena, &after, sizeof after);
  repair->before = liveness_of(routing->unit, routing->function);
}

static LLVMBasicBlockRef target_of(const Routing *routing, uint32_t link) {
  return routing->nodes.items[routing->links.items[link].to].block;
}

static void redirect_blocks(const Routing *routing) {
  const Graph *edges = &routing->cfg->successors;
  for (uint32_t block = 0; block < routing->cfg->count; block++)
    for (uint32_t edge = edges->first[block]; edge < edges->first[block + 1]; edge++)
      if (is_junction(routing, routing->links.items[routing->link_of_edge[edge]].to))
        LLVMSetSuccessor(LLVMGetBasicBlockTerminator(routing->cfg->blocks[block]),
                         edge - edges->first[block],
                         target_of(routing, routing->link_of_edge[edge]));
}

// A junction needs a selector to branch on, or to hand on to one that does.
static const bool *find_selecting(const Routing *routing) {
  bool *selecting = arena_array(routing->arena, bool, routing->nodes.count);
  for (uint32_t node = routing->nodes.count - 1; is_junction(routing, node); node--) {
    const Node *junction = &routing->nodes.items[node];
    const Link *link =
        junction->link_count == 1 ? &routing->links.items[junction->first_link] : NULL;
    selecting[node] =
        link ? link->destination == ANY_OTHER && selecting[link->to] : junction->link_count > 1;
  }
  return selecting;
}

static LLVMValueRef selector_value(const Routing *routing, uint32_t link) {
  return LLVMConstInt(routing->unit->i32, routing->links.items[link].destination, false);
}

static LLVMValueRef build_selector(const Repair *repair, uint32_t node,
                                   const LLVMValueRef *selectors) {
  const Routing *routing = repair->routing;
  Nodes links = graph_targets(&routing->incoming, node);
  LLVMValueRef *values = arena_array(routing->arena, LLVMValueRef, links.count);
  for (uint32_t i = 0; i < links.count; i++) {
    const Link *link = &routing->links.items[links.items[i]];
    values[i] = link->destination == ANY_OTHER ? selectors[link->from]
                                               : selector_value(routing, links.items[i]);
  }
  return merge_values(repair, node, routing->unit->i32, values);
}

static void build_branch(const Routing *routing, const Node *junction, LLVMValueRef selector) {
  LLVMBuilderRef builder = routing->unit->builder;
  uint32_t first = junction->first_link;
  uint32_t last = first + junction->link_count - 1;
  LLVMPositionBuilderAtEnd(builder, junction->block);
  if (junction->link_count == 0) {
    LLVMBuildUnreachable(builder);
  } else if (junction->link_count == 1) {
    LLVMBuildBr(builder, target_of(routing, last));
  } else if (junction->link_count == 2) {
    LLVMValueRef is_first =
        LLVMBuildICmp(builder, LLVMIntEQ, selector, selector_value(routing, first), "");
    LLVMBuildCondBr(builder, is_first, target_of(routing, first), target_of(routing, last));
  } else {
    LLVMValueRef branch =
        LLVMBuildSwitch(builder, selector, target_of(routing, last), last - first);
    for (uint32_t link = first; link < last; link++)
      LLVMAddCase(branch, selector_value(routing, link), target_of(routing, link));
  }
}

static void build_junctions(Repair *repair) {
  const Routing *routing = repair->routing;
  uint32_t first = routing->cfg->count;
  for (uint32_t node = first; node < routing->nodes.count; node++) {
    LLVMBasicBlockRef block =
        LLVMAppendBasicBlockInContext(routing->unit->llvm, routing->function, "flow");
    routing->nodes.items[node].block = block;
    map_put_number(routing->arena, &repair->junctions, block, node);
  }
  const bool *selecting = find_selecting(routing);
  LLVMValueRef *selectors = arena_array(routing->arena, LLVMValueRef, routing->nodes.count);
  for (uint32_t node = first; node < routing->nodes.count; node++) {
    if (selecting[node])
      selectors[node] = build_selector(repair, node, selectors);
    build_branch(routing, &routing->nodes.items[node], selectors[node]);
  }
}

void routing_apply(Routing *routing) {
  const Cfg *cfg = routing->cfg;
  routing->incoming = incoming_links(routing);
  if (routing->nodes.count == cfg->count)
    return;
  Repair repair = {.routing = routing,
                   .first_original = arena_array(routing->arena, LLVMValueRef, cfg->count)};
  for (uint32_t block = 0; block < cfg->count; block++)
    repair.first_original[block] = LLVMGetFirstInstruction(cfg->blocks[block]);
  for (uint32_t node = cfg->count; node < routing->nodes.count && !repair.after; node++)
    if (routing->nodes.items[node].link_count > 1)
      compare_dominance(&repair);

  LLVMSetCurrentDebugLocation2(routing->unit->builder, NULL);
  build_junctions(&repair);
  redirect_blocks(routing);
  if (repair.after)
    repair_values(&repair);
  repair_phis(&repair);
}
