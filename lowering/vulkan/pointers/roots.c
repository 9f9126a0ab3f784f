#include "lowering/vulkan/pointers/roots.h"

#include "analysis/call_tree.h"
#include "utils/llvm/extras.h"
#include "utils/sorted.h"

unsigned space_bits(AddressSpace space) {
  enum { PRIVATE = 1, GLOBAL = 2, CONSTANT = 4, LOCAL = 8 };
  switch (space) {
  case SPACE_FUNCTION:
    return PRIVATE;
  case SPACE_GLOBAL:
  case SPACE_DEVICE:
  case SPACE_HOST:
    return GLOBAL;
  case SPACE_CONSTANT:
    return CONSTANT;
  case SPACE_LOCAL:
    return LOCAL;
  case SPACE_GENERIC:
    return PRIVATE | GLOBAL | LOCAL;
  default:
    return PRIVATE | GLOBAL | CONSTANT | LOCAL;
  }
}

void note_space_cast(Roots *roots, LLVMValueRef cast) {
  roots->spaces_mix |=
      !(space_bits(space_of(cast)) & space_bits(space_of(LLVMGetOperand(cast, 0))));
}

static const Origins *prepend(Roots *roots, Root *root, const Origins *rest) {
  Arena *arena = &roots->unit->scratch;
  uint64_t key = (uint64_t)(root->number + 1) << 32 | (rest ? rest->number : 0);
  MapValue *known = map_entry(arena, &roots->sets, key);
  if (!known->pointer)
    known->pointer = arena_copy(arena, &(Origins){root, rest, roots->sets.count}, sizeof(Origins));
  return known->pointer;
}

static Root *add_root(Roots *roots, RootKind kind, const char *name) {
  Arena *arena = &roots->unit->scratch;
  Root *root = arena_new(arena, Root);
  *root = (Root){kind, roots->all.count, .name = arena_text(arena, name, strlen(name))};
  root->alone = prepend(roots, root, NULL);
  vec_push(arena, &roots->all, root);
  return root;
}

static Root *add_memory(Roots *roots, RootKind kind, LLVMValueRef value, LLVMTypeRef type) {
  Unit *unit = roots->unit;
  Root *root = add_root(roots, kind, name_of(value));
  root->value = value;
  root->spaces = space_bits(space_of(value));
  if (!LLVMTypeIsSized(type))
    return root;
  root->size = size_of(unit, type);
  root->align = LLVMGetAlignment(value);
  if (!root->align)
    root->align = LLVMPreferredAlignmentOfType(unit->layout, type);
  return root;
}

Root *root_of_alloca(Roots *roots, LLVMValueRef alloca, struct Instance *frame) {
  Root *root = add_memory(roots, ROOT_STACK, alloca, LLVMGetAllocatedType(alloca));
  root->frame = frame;
  return root;
}

static RootKind kind_of_global(Unit *unit, LLVMValueRef global) {
  switch (space_of(global)) {
  case SPACE_LOCAL:
    return ROOT_LOCAL;
  case SPACE_PRIVATE:
    return ROOT_PRIVATE;
  case SPACE_STORAGE_BUFFER:
  case SPACE_UNIFORM:
  case SPACE_PUSH_CONSTANT:
    return ROOT_BLOCK;
  default:
    if (shader_variable_of(unit, global))
      return ROOT_BUFFER;
    if (LLVMIsDeclaration(global))
      unit_error(unit, global, "it is not defined in this module, and Vulkan cannot link");
    if (LLVMIsExternallyInitialized(global))
      return ROOT_VARIABLE;
    return LLVMIsGlobalConstant(global) || space_of(global) == SPACE_CONSTANT ? ROOT_TABLE
                                                                              : ROOT_VARIABLE;
  }
}

void roots_open(Roots *roots, Unit *unit) {
  static const char *const pool_names[] = {"stack", "constants", "variables"};
  *roots = (Roots){.unit = unit};
  for (RootKind kind = 0; kind < POOL_COUNT; kind++)
    roots->pools[kind] = add_root(roots, kind, pool_names[kind]);
  roots->device = add_root(roots, ROOT_DEVICE, "");
  roots->device->spaces = space_bits(SPACE_GLOBAL) | space_bits(SPACE_CONSTANT);
  roots->null = add_root(roots, ROOT_NULL, "");
  roots->unknown = add_root(roots, ROOT_UNKNOWN, "");
  roots->many =
      arena_copy(&unit->scratch, &(Origins){roots->unknown, .number = UINT32_MAX}, sizeof(Origins));

  const CallTree *tree = call_tree_of(unit);
  each_global(global, unit->module) {
    if (space_of(global) == SPACE_INPUT || !call_tree_reaches(tree, global))
      continue;
    Root *root =
        add_memory(roots, kind_of_global(unit, global), global, LLVMGlobalGetValueType(global));
    root->record = shader_variable_of(unit, global);
    if (root->record && root->record->argument)
      map_put(&unit->scratch, &roots->of_argument, root->record->argument, root);
    root->pooled = root->kind == ROOT_VARIABLE ||
                   (root->kind == ROOT_TABLE && unit->options->constants_in_buffer);
    map_put(&unit->scratch, &roots->of_value, global, root);
  }
}

// Adds to the set that is being built, which has at most one root of each pooled kind. A check of
// bounds must know a pointer's own root, so then only a long list is pooled.
static void merge(Roots *roots, Root *root) {
  enum { MOST_APART = 8 };
  if (root->kind >= POOL_COUNT) {
    vec_push(&roots->unit->scratch, &roots->merged, root->number);
    return;
  }
  RootList *list = &roots->poolable;
  bool pools = !roots->unit->options->checks || list->count >= MOST_APART;
  root = holder_of(roots, root);
  vec_each(other, list)
    if (*other == root)
      return;
  vec_each(other, list)
    if (pools && (*other)->kind == root->kind) {
      Root *pool = roots->pools[root->kind];
      (*other)->pooled = *other != pool;
      root->pooled = root != pool;
      *other = pool;
      return;
    }
  vec_push(&roots->unit->scratch, list, root);
}

static const Origins *take_merged(Roots *roots) {
  while (roots->poolable.count)
    vec_push(&roots->unit->scratch, &roots->merged, vec_pop(&roots->poolable)->number);
  sort_indices(&roots->merged);
  const Origins *origins = NULL;
  while (roots->merged.count) {
    Root *root = roots->all.items[vec_pop(&roots->merged)];
    if (!origins || origins->root != root)
      origins = prepend(roots, root, origins);
  }
  return origins;
}

const Origins *join_origins(Roots *roots, const Origins *a, const Origins *b) {
  if (!a || !b || a == b)
    return a ? a : b;
  each_origin(origin, a)
    merge(roots, origin->root);
  each_origin(origin, b)
    merge(roots, origin->root);
  return take_merged(roots);
}

const Origins *join_roots(Roots *roots, const Origins *origins, const RootList *more) {
  if (!more->count)
    return origins;
  each_origin(origin, origins)
    merge(roots, origin->root);
  vec_each(root, more)
    merge(roots, *root);
  return take_merged(roots);
}

const Origins *with_pools(Roots *roots, const Origins *origins, bool all) {
  each_origin(origin, origins) {
    Root *root = origin->root;
    merge(roots, all && root->kind < POOL_COUNT ? roots->pools[root->kind] : root);
  }
  return take_merged(roots);
}

bool has_heap(const Roots *roots) {
  vec_each(root, &roots->all)
    if (is_heap(*root))
      return true;
  return false;
}

bool has_origin(const Origins *origins, RootKind kind) {
  each_origin(origin, origins)
    if (origin->root->kind == kind)
      return true;
  return false;
}

Root *only_root(Roots *roots, const Origins *origins) {
  return origins && !origins->rest && is_memory(origins->root) ? holder_of(roots, origins->root)
                                                               : NULL;
}
