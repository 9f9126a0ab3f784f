// Writes scopes and variables, and orders all nodes so that each follows what it refers to.
#include "emit/debug/state.h"

Described *described(Emitter *e, LLVMMetadataRef node) {
  enum { KEY_OF_VOID = 1 };
  MapValue *entry =
      map_entry(&e->module.arena, &e->debug->described, node ? (uintptr_t)node : KEY_OF_VOID);
  if (!entry->pointer)
    entry->pointer = arena_new(&e->module.arena, Described);
  return entry->pointer;
}

// A type is placed in its namespace or in the unit: a function or a record around it could refer
// back to it.
static LLVMMetadataRef parent_of(const DebugNode *node) {
  DebugKind outer = llvm_debug_node(node->scope).kind;
  if (outer == NODE_NAMESPACE || (outer == NODE_RECORD && node->kind == NODE_FUNCTION))
    return node->scope;
  bool in_function = outer == NODE_FUNCTION || outer == NODE_BLOCK || outer == NODE_BLOCK_FILE;
  return in_function && node->kind < NODE_BASIC ? node->scope : NULL;
}

Id debug_parent_id(Emitter *e, const DebugNode *node) {
  LLVMMetadataRef parent = parent_of(node);
  Id id = parent ? described(e, parent)->id : 0;
  return id ? id : e->debug->unit;
}

static Id write_function(Emitter *e, LLVMMetadataRef subprogram, const DebugNode *node) {
  Id type = llvm_debug_node(node->type).kind == NODE_SIGNATURE ? described(e, node->type)->id : 0;
  if (!type)
    type = debug_define(e, DEBUG(DebugTypeFunction),
                        OPERANDS(debug_number(e, 0), e->debug->void_type));
  LLVMValueRef function = map_get(&e->debug->functions, subprogram);
  Operands operands = OPERANDS(debug_string(e, node->name), type, PLACE_OF(e, node),
                               debug_parent_id(e, node), debug_string(e, node->linkage_name),
                               debug_flags(e, node), debug_number(e, node->scope_line),
                               function ? function_id(e, function) : e->debug->none);
  operands.count -= e->debug->format == DEBUG_SHADER; // which has DebugFunctionDefinition instead
  return debug_define(e, DEBUG(DebugFunction), operands);
}

// A block with a name is a namespace.
static Id write_block(Emitter *e, const DebugNode *node) {
  Operands operands =
      OPERANDS(PLACE_OF(e, node), debug_parent_id(e, node), debug_string(e, node->name));
  operands.count -= node->kind == NODE_BLOCK;
  return debug_define(e, DEBUG(DebugLexicalBlock), operands);
}

static Id write_inlined_call(Emitter *e, const DebugNode *node) {
  Id outer = node->inlined_at ? described(e, node->inlined_at)->id : 0;
  Operands operands = OPERANDS(debug_number(e, node->line), debug_parent_id(e, node), outer);
  operands.count -= !outer;
  return debug_define(e, DEBUG(DebugInlinedAt), operands);
}

static Id write_local(Emitter *e, const DebugNode *node) {
  Operands operands =
      OPERANDS(debug_string(e, node->name), debug_type_id(e, node->type), PLACE_OF(e, node),
               debug_parent_id(e, node), debug_flags(e, node), debug_number(e, node->argument));
  operands.count -= !node->argument;
  return debug_define(e, DEBUG(DebugLocalVariable), operands);
}

// Only debug_finish asks for a global, and makes its variable the one being emitted.
static Id write_global(Emitter *e, const DebugNode *node) {
  return debug_define(e, DEBUG(DebugGlobalVariable),
                      OPERANDS(debug_string(e, node->name), debug_type_id(e, node->type),
                               PLACE_OF(e, node), debug_parent_id(e, node),
                               debug_string(e, node->linkage_name), constant_id(e, e->module.where),
                               debug_flags(e, node)));
}

static Id write_node(Emitter *e, LLVMMetadataRef metadata, const DebugNode *node) {
  switch (node->kind) {
  case NODE_LOCATION:
    return write_inlined_call(e, node);
  case NODE_FUNCTION:
    return write_function(e, metadata, node);
  case NODE_NAMESPACE:
  case NODE_BLOCK:
    return write_block(e, node);
  case NODE_BLOCK_FILE: // each line names its own file
    return debug_parent_id(e, node);
  case NODE_LOCAL:
    return write_local(e, node);
  case NODE_GLOBAL:
    return write_global(e, node);
  default:
    return write_debug_type(e, metadata, node);
  }
}

static void push_parts(Arena *arena, const DebugNode *node, MetadataNodes *stack) {
  if (node->kind >= NODE_BASIC)
    push_type_parts(arena, node, stack);
  else
    vec_push(arena, stack, node->type);
  vec_push(arena, stack, node->inlined_at);
  vec_push(arena, stack, parent_of(node));
}

// A node is on the stack twice: to push its parts and then, under a marker, to be written.
Id debug_node_id(Emitter *e, LLVMMetadataRef root) {
  Described *result = described(e, root);
  if (result->id)
    return result->id;
  Arena *scratch = &e->unit->scratch;
  LLVMMetadataRef marker = (LLVMMetadataRef)result;
  MetadataNodes stack = {0};
  vec_push(scratch, &stack, root);
  while (stack.count) {
    bool is_ready = vec_last(&stack) == marker;
    stack.count -= is_ready;
    LLVMMetadataRef metadata = vec_pop(&stack);
    Described *state = described(e, metadata);
    if (!metadata || (state->started && !is_ready))
      continue;
    DebugNode node = llvm_debug_node(metadata);
    if (is_ready) {
      state->id = write_node(e, metadata, &node);
      continue;
    }
    state->started = true;
    vec_push(scratch, &stack, metadata);
    vec_push(scratch, &stack, marker);
    push_parts(scratch, &node, &stack);
  }
  return result->id;
}
