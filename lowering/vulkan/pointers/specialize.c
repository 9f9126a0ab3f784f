// Decides which calls of a function share one copy of it. A copy for each list of roots makes every
// access exact; sharing a copy sends the roots that meet there to a pool, or through a branch.
#include "lowering/vulkan/pointers/pointers.h"
#include "utils/llvm_extras.h"

// What exactness may add to one function. As neither limit depends on the callers, the module
// grows linearly however deep its calls go.
enum { MOST_COPIES = 16, MOST_ADDED_INSTRUCTIONS = 2000 };

typedef enum Precision {
  BY_ROOTS,
  BY_BUFFERS, // allocas and tables may meet in their pools
  // The least: an entry point may not so much as mention another's buffers or local memory.
  BY_KERNEL,
} Precision;

typedef struct Groups {
  uint32_t count;
  uint32_t *of_call;
} Groups;

static const Origins *argument_origins(Pointers *pointers, const Call *call, unsigned index) {
  LLVMValueRef argument = LLVMGetOperand(call->item->value, index);
  if (!is_pointer(LLVMTypeOf(argument)))
    return NULL;
  return origins_of(pointers, call->caller, argument);
}

static Kernel *kernel_for(Pointers *pointers, const Body *body, const Call *call) {
  bool per_kernel = body->per_kernel;
  for (unsigned i = LLVMCountParams(body->function); !per_kernel && i--;)
    each_origin(origin, argument_origins(pointers, call, i)) per_kernel |=
        origin->root->kind > ROOT_PRIVATE && origin->root->kind != ROOT_NULL;
  return per_kernel ? call->caller->kernel : NULL;
}

// Numbers the sequences of keys: equal sequences get equal numbers.
static uint64_t extend(Arena *arena, Map *numbers, uint64_t sequence, uint32_t key) {
  MapValue *number = map_entry(arena, numbers, sequence << 32 | key);
  if (!number->number)
    number->number = numbers->count + 1;
  return number->number;
}

static Groups group_calls(Pointers *pointers, const Body *body, Precision precision) {
  Arena *arena = pointers->arena;
  Groups groups = {.of_call = arena_array(arena, uint32_t, body->calls.count)};
  Map sequences = {0};
  Map group_of = {0};
  for (uint32_t at = 0; at < body->calls.count; at++) {
    const Call *call = &body->calls.items[at];
    const Kernel *kernel = kernel_for(pointers, body, call);
    uint64_t sequence = extend(arena, &sequences, 1, kernel ? kernel->number : 0);
    for (unsigned i = LLVMCountParams(body->function); precision != BY_KERNEL && i--;) {
      const Origins *origins =
          with_pools(&pointers->roots, argument_origins(pointers, call, i), precision != BY_ROOTS);
      sequence = extend(arena, &sequences, sequence, origins ? origins->number : 0);
    }
    MapValue *group = map_entry(arena, &group_of, sequence);
    if (!group->number)
      group->number = ++groups.count;
    groups.of_call[at] = (uint32_t)group->number - 1;
  }
  return groups;
}

static Groups choose_groups(Pointers *pointers, const Body *body) {
  Groups least = group_calls(pointers, body, BY_KERNEL);
  for (Precision precision = 0; precision < BY_KERNEL && least.count < body->calls.count;
       precision++) {
    Groups groups = group_calls(pointers, body, precision);
    uint64_t added = groups.count - least.count;
    if (added < MOST_COPIES && added * body->size <= MOST_ADDED_INSTRUCTIONS)
      return groups;
  }
  return least;
}

static Instance *add_instance(Pointers *pointers, const Body *body, bool first, Kernel *kernel) {
  Instance *instance = arena_new(pointers->arena, Instance);
  LLVMValueRef function = first ? body->function : llvm_clone_function(body->function);
  *instance = (Instance){body, function, function, kernel,
                         .items = first ? body->items : list_items(pointers, function, &(Body){0})};
  unsigned count = LLVMCountParams(function);
  instance->parameters = arena_array(pointers->arena, Item, count);
  for (unsigned i = 0; i < count; i++) {
    LLVMValueRef parameter = LLVMGetParam(function, i);
    instance->parameters[i] = (Item){parameter, .type = LLVMTypeOf(parameter)};
  }
  vec_push(pointers->arena, &pointers->instances, instance);
  return instance;
}

static void claim_arguments(Pointers *pointers, Kernel *kernel) {
  vec_each(argument, &kernel->interface->arguments) {
    LLVMValueRef global =
        argument->symbol ? LLVMGetNamedGlobal(pointers->unit->module, argument->symbol) : NULL;
    Root *root = global ? map_get(&pointers->roots.of_value, global) : NULL;
    if (!root)
      continue;
    root->argument = argument;
    if (root->kind == ROOT_BUFFER) {
      root->owner = kernel;
      vec_push(pointers->arena, &kernel->buffers, root);
    }
  }
}

static void instantiate_kernel(Pointers *pointers, const Body *body) {
  Kernel *kernel = arena_new(pointers->arena, Kernel);
  vec_push(pointers->arena, &pointers->kernels, kernel);
  kernel->number = pointers->kernels.count;
  kernel->orders_memory = body->orders_memory;
  kernel->interface = map_get(&pointers->interface_of, body->function);
  if (kernel->interface)
    claim_arguments(pointers, kernel);
  if (LLVMCountParams(body->function))
    unit_error(pointers->unit, body->function, "the kernel-abi pass must run first");
  trace_origins(pointers, add_instance(pointers, body, true, kernel));
}

void instantiate(Pointers *pointers, Body *body) {
  if (is_kernel(body->function)) {
    instantiate_kernel(pointers, body);
    return;
  }
  Groups groups = choose_groups(pointers, body);
  uint32_t first = pointers->instances.count;
  for (uint32_t at = 0; at < body->calls.count; at++) {
    const Call *call = &body->calls.items[at];
    uint32_t index = first + groups.of_call[at];
    if (index == pointers->instances.count)
      add_instance(pointers, body, index == first, kernel_for(pointers, body, call));
    Instance *instance = call->item->callee = pointers->instances.items[index];
    for (unsigned i = 0, count = LLVMCountParams(body->function); i < count; i++) {
      Item *parameter = &instance->parameters[i];
      parameter->origins =
          join_origins(&pointers->roots, parameter->origins, argument_origins(pointers, call, i));
    }
  }
  for (uint32_t i = first; i < pointers->instances.count; i++)
    trace_origins(pointers, pointers->instances.items[i]);
}
