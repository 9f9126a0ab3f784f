// A function that touches a kernel's buffers is copied for that kernel, which is quadratic when
// many kernels share many functions. Kernels that have the same bindings and local arrays then form
// a family: they use the first one's variables, and so can share its copies. The price is that a
// buffer which one of them writes is no longer read-only in the others.
#include "analysis/cache.h"
#include "analysis/reach.h"
#include "lowering/build/copies.h"
#include "lowering/vulkan/pointers/pointers.h"
#include "utils/llvm/extras.h"

// Copies may make a module this many times as long, and this many instructions longer.
enum { MOST_GROWTH = 8, FREE_INSTRUCTIONS = 1 << 14 };
enum { FEW_KERNELS = 16 };   // which always get their own copies
enum { FUNCTION_COST = 16 }; // as instructions, beside its own

static void find_copied(Reach *reach, LLVMValueRef global, void *pointers) {
  InputFunction *input = map_get(&((Pointers *)pointers)->input_of, global);
  if (!input)
    return;
  bool is_copied = input->per_kernel;
  for (unsigned i = LLVMCountParams(global); i--;)
    is_copied |= is_pointer(LLVMTypeOf(LLVMGetParam(global, i)));
  if (is_copied)
    add_reached_fact(reach, (uintptr_t)input, input);
}

static bool copies_are_too_many(Pointers *pointers, Values kernels, uint64_t instructions) {
  if (kernels.count <= FEW_KERNELS)
    return false;
  const Reach *copied = gather_facts(pointers->unit, pointers->arena, find_copied, pointers);
  uint64_t total = 0;
  instructions += (uint64_t)FUNCTION_COST * pointers->input_of.count;
  vec_each(kernel, &kernels) {
    Facts functions = facts_from(copied, pointers->arena, *kernel);
    vec_each(function, &functions)
      total += FUNCTION_COST + ((const InputFunction *)function->detail)->size;
    if (total > MOST_GROWTH * instructions + FREE_INSTRUCTIONS)
      return true;
  }
  return false;
}

// The one function that names a global, or NULL.
static LLVMValueRef only_function_using(LLVMValueRef global) {
  LLVMValueRef function = NULL;
  each_use(use, global) {
    LLVMValueRef user = LLVMIsAInstruction(LLVMGetUser(use));
    if (!user || (function && function_of(user) != function))
      return NULL;
    function = function_of(user);
  }
  return function;
}

// The one kernel that reaches a variable, if a short search shows it. Clang may put a kernel's body
// in a function of its own.
static LLVMValueRef only_kernel(LLVMValueRef variable) {
  enum { DEEPEST = 4 };
  LLVMValueRef function = only_function_using(variable);
  for (int depth = 0; function && !is_kernel(function) && depth < DEEPEST; depth++)
    function = only_function_using(function);
  return function;
}

// Clang puts the kernel's name and a dot before that of a local array.
static const char *name_in_source(const Root *root) {
  if (root->record)
    return root->record->argument->name;
  const char *dot = strchr(root->name, '.');
  return dot ? dot + 1 : root->name;
}

// A variable that no kernel may mention unless it has it.
typedef struct Possession {
  Root *root;
  LLVMValueRef kernel;
} Possession;

static void find_possession(Reach *reach, LLVMValueRef global, void *context) {
  Pointers *pointers = context;
  Root *root = map_get(&pointers->roots.of_value, global);
  if (root && (root->kind == ROOT_LOCAL ? !is_only_followed(pointers->arena, global)
                                        : root->kind == ROOT_BUFFER && root->record->argument))
    add_reached_fact(
        reach, (uintptr_t)root,
        arena_copy(pointers->arena, &(Possession){root, only_kernel(global)}, sizeof(Possession)));
}

// Equal keys mean that one root can serve for the other.
static CallKey describe(Pointers *pointers, CallGroups *families, CallKey key,
                        const Possession *possession, LLVMValueRef kernel) {
  Arena *arena = pointers->arena;
  const Root *root = possession->root;
  const Resource *argument = root->record ? root->record->argument : NULL;
  bool checks = pointers->unit->options->checks; // whose reports name the variable
  // A matrix needs the elements of a local array to have its own size.
  bool is_unique = (root->kind == ROOT_LOCAL && pointers->has_matrices) ||
                   possession->kernel != kernel ||
                   (!argument && (root->contents || LLVMIsDeclaration(root->value)));
  const uint32_t traits[] = {is_unique ? root->number : 0,
                             root->spaces,
                             (uint32_t)root->size,
                             argument ? argument->kind : 0,
                             argument ? argument->descriptor.binding : 0,
                             argument && root->record->is_unaliased,
                             argument && checks ? argument->ordinal : 0};
  for (size_t i = 0; i < COUNT_OF(traits); i++)
    key = add_fact(arena, families, key, traits[i]);
  for (const char *letter = checks ? name_in_source(root) : ""; *letter; letter++)
    key = add_fact(arena, families, key, (unsigned char)*letter);
  return add_fact(arena, families, key, 0);
}

// The order of a kernel's parameters matters only within each kind.
static Facts sorted_by_kind(Arena *arena, Facts possessions) {
  Facts sorted = {0};
  for (RootKind kind = ROOT_LOCAL; kind <= ROOT_BUFFER; kind++)
    vec_each(fact, &possessions)
      if (((const Possession *)fact->detail)->root->kind == kind)
        vec_push(arena, &sorted, *fact);
  return sorted;
}

static void adopt_roots(Pointers *pointers, LLVMValueRef kernel, Facts own, Facts adopted) {
  for (uint32_t i = 0; i < own.count; i++) {
    const Root *old = ((const Possession *)own.items[i].detail)->root;
    Root *root = ((const Possession *)adopted.items[i].detail)->root;
    map_put(pointers->arena, &pointers->roots.of_value, old->value, root);
    if (root != old && !old->record && pointers->unit->options->checks)
      root->name = name_in_source(old);
    if (root != old && old->record)
      vec_push(pointers->arena, &root->sharers,
               (Sharer){map_get(&pointers->interface_of, kernel), old->record->argument});
  }
}

void form_families(Pointers *pointers, uint64_t instructions) {
  Arena *arena = pointers->arena;
  Values kernels = kernels_of(arena, pointers->unit->module);
  if (!copies_are_too_many(pointers, kernels, instructions))
    return;
  each_global(global, pointers->unit->module)
    llvm_remove_dead_constant_users(global); // which would look like ways out of a kernel
  analysis_invalidate(pointers->unit, NULL, ASPECT_NONE);
  const Reach *possessions = gather_facts(pointers->unit, arena, find_possession, pointers);
  CallGroups families = {0};
  typedef struct {
    LLVMValueRef kernel;
    Facts possessions;
  } Head;
  Vec(Head) heads = {0};
  vec_each(kernel, &kernels) {
    Facts own = sorted_by_kind(arena, facts_from(possessions, arena, *kernel));
    CallKey key = 0;
    vec_each(fact, &own)
      key = describe(pointers, &families, key, fact->detail, *kernel);
    uint32_t family = group_of_call(arena, &families, key);
    if (family == heads.count)
      vec_push(arena, &heads, (Head){*kernel, own});
    map_put(arena, &pointers->head_of, *kernel, heads.items[family].kernel);
    adopt_roots(pointers, *kernel, own, heads.items[family].possessions);
  }
}

void tell_sharers(Unit *unit, const Root *root, Resource need) {
  vec_each(sharer, &root->sharers) {
    need.ordinal = sharer->argument->ordinal;
    add_launch_need(unit, sharer->kernel, need);
  }
}

void add_buffer_need(Unit *unit, const Root *root, Resource need) {
  need.ordinal = root->record->argument->ordinal;
  add_launch_need(unit, root->owner->interface, need);
  tell_sharers(unit, root, need);
}
