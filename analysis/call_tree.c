// The graph is read from use lists, so its cost follows the number of references and not the
// number of instructions. Constants that contain a reference are nodes too, and so are walked once.
#include "analysis/call_tree.h"

#include "analysis/source_names.h"

enum { ROOTS }; // the node that refers to every root

typedef struct References {
  Arena *arena;
  Values nodes;
  Map numbers; // value -> index in nodes
  Edges edges;
} References;

bool is_link_boundary(const Unit *unit, LLVMValueRef global) {
  if (!unit->target.links || has_local_linkage(global) || starts_with(name_of(global), "llvm."))
    return false;
  if (LLVMIsDeclaration(global))
    return true;
  return !unit->options->kernels_only && !(LLVMIsAFunction(global) && is_kernel(global)) &&
         LLVMGetLinkage(global) != LLVMAvailableExternallyLinkage;
}

bool is_chosen_kernel(const Unit *unit, LLVMValueRef global) {
  const char *chosen = unit->options->kernel;
  return LLVMIsAFunction(global) && is_kernel(global) &&
         (!chosen || is_known_as(name_of(global), chosen));
}

static bool is_root(const Unit *unit, LLVMValueRef global) {
  return !LLVMIsDeclaration(global) &&
         (is_chosen_kernel(unit, global) || is_link_boundary(unit, global));
}

static uint32_t node_for(References *references, LLVMValueRef value) {
  MapValue *number = map_entry(references->arena, &references->numbers, (uintptr_t)value);
  if (!number->number) {
    number->number = references->nodes.count;
    vec_push(references->arena, &references->nodes, value);
  }
  return (uint32_t)number->number;
}

static void add_global(const Unit *unit, References *references, LLVMValueRef global) {
  uint32_t node = node_for(references, global);
  if (is_root(unit, global))
    vec_push(references->arena, &references->edges, (Edge){ROOTS, node});
}

static Graph reference_graph(const Unit *unit, References *references) {
  vec_push(references->arena, &references->nodes, NULL);
  each_function(function, unit->module)
    if (!LLVMIsDeclaration(function))
      add_global(unit, references, function);
  each_global(variable, unit->module)
    add_global(unit, references, variable);
  for (LLVMValueRef alias = LLVMGetFirstGlobalAlias(unit->module); alias;
       alias = LLVMGetNextGlobalAlias(alias))
    add_global(unit, references, alias);

  for (uint32_t node = ROOTS + 1; node < references->nodes.count; node++)
    each_use(use, references->nodes.items[node]) {
      LLVMValueRef user = LLVMGetUser(use);
      uint32_t from = node_for(references, LLVMIsAInstruction(user) ? function_of(user) : user);
      vec_push(references->arena, &references->edges, (Edge){from, node});
    }
  return graph_from_edges(references->arena, references->nodes.count, &references->edges);
}

static bool *nodes_in_cycles(References *references, const Graph *graph) {
  const uint32_t *component = graph_components(references->arena, graph);
  bool *in_cycle = arena_array(references->arena, bool, graph->count);
  vec_each(edge, &references->edges)
    in_cycle[edge->from] |= component[edge->from] == component[edge->to];
  return in_cycle;
}

static void *compute(Unit *unit, Arena *arena, LLVMValueRef no_function) {
  (void)no_function;
  References references = {.arena = arena};
  Graph graph = reference_graph(unit, &references);
  Indices order = graph_postorder(arena, &graph, ROOTS);
  const bool *in_cycle = nodes_in_cycles(&references, &graph);

  CallTree *tree = arena_new(arena, CallTree);
  *tree = (CallTree){.graph = graph, .nodes = references.nodes, .numbers = references.numbers};
  vec_each(node, &order) {
    LLVMValueRef value = references.nodes.items[*node];
    if (!value || !LLVMIsAGlobalValue(value))
      continue;
    map_put_number(arena, &tree->reached, value, true);
    if (LLVMIsAGlobalVariable(value))
      vec_push(arena, &tree->variables, value);
    if (LLVMIsAFunction(value))
      vec_push(arena, &tree->functions, value);
    if (LLVMIsAFunction(value) && in_cycle[*node])
      vec_push(arena, &tree->recursive, value);
  }
  return tree;
}

Values call_tree_from_all(const CallTree *tree, Arena *arena, Values starts) {
  Values globals = {0};
  Indices found = {0};
  Map seen = {0};
  vec_each(start, &starts) {
    uint32_t node = (uint32_t)map_get_number(&tree->numbers, *start);
    if (!map_entry(arena, &seen, node)->number++)
      vec_push(arena, &found, node);
  }
  for (uint32_t i = 0; i < found.count; i++) {
    if (LLVMIsAGlobalValue(tree->nodes.items[found.items[i]]))
      vec_push(arena, &globals, tree->nodes.items[found.items[i]]);
    Nodes targets = graph_targets(&tree->graph, found.items[i]);
    vec_each(target, &targets)
      if (*target != ROOTS && !map_entry(arena, &seen, *target)->number++)
        vec_push(arena, &found, *target);
  }
  return globals;
}

Values functions_under_kernels(Unit *unit, Arena *arena) {
  const CallTree *tree = call_tree_of(unit);
  Values globals = call_tree_from_all(tree, arena, kernels_of(arena, unit->module));
  Map reached = {0};
  vec_each(global, &globals)
    map_put_number(arena, &reached, *global, true);
  Values functions = {0};
  vec_each(function, &tree->functions)
    if (map_get_number(&reached, *function))
      vec_push(arena, &functions, *function);
  return functions;
}

Map with_callers(Arena *arena, Values functions) {
  Map found = {0};
  Values pending = {0};
  vec_each(function, &functions)
    vec_push(arena, &pending, *function);
  while (pending.count) {
    LLVMValueRef function = vec_pop(&pending);
    if (map_get_number(&found, function))
      continue;
    map_put_number(arena, &found, function, 1);
    each_use(use, function) {
      LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
      if (call && LLVMGetCalledValue(call) == function)
        vec_push(arena, &pending, function_of(call));
    }
  }
  return found;
}

Map functions_reaching(Unit *unit, ValueTest *is_wanted_call) {
  Values direct = {0};
  each_function(function, unit->module)
    if (LLVMIsDeclaration(function))
      each_use(use, function)
        if (LLVMIsACallInst(LLVMGetUser(use)) && is_wanted_call(unit, LLVMGetUser(use)))
          vec_push(&unit->scratch, &direct, function_of(LLVMGetUser(use)));
  return with_callers(&unit->scratch, direct);
}

static void print_list(const char *label, const Values *globals, FILE *out) {
  vec_each(global, globals)
    fprintf(out, "  %s @%s\n", label, name_of(*global));
}

static void print(Unit *unit, const void *result, FILE *out) {
  (void)unit;
  const CallTree *tree = result;
  print_list("function", &tree->functions, out);
  print_list("variable", &tree->variables, out);
  print_list("recursive", &tree->recursive, out);
}

const Analysis call_tree_analysis = {.name = "call-tree",
                                     .reads = ASPECT_SYMBOLS,
                                     .whole_module = true,
                                     .compute = compute,
                                     .print = print};
