// Decides which calls of a function share one copy of it. A copy for each list of roots makes every
// access exact; sharing a copy sends the roots that meet there to a pool, or through a branch.
#include "lowering/build/copies.h"
#include "lowering/vulkan/pointers/pointers.h"
#include "utils/llvm/extras.h"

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

static const Origins *argument_origins(Pointers *pointers, const CallSite *call, unsigned index) {
  LLVMValueRef argument = LLVMGetOperand(call->item->value, index);
  if (!is_pointer(LLVMTypeOf(argument)))
    return NULL;
  return origins_of(pointers, call->caller, argument);
}

static Kernel *kernel_for(Pointers *pointers, const InputFunction *input, const CallSite *call) {
  bool per_kernel = input->per_kernel;
  for (unsigned i = LLVMCountParams(input->function); !per_kernel && i--;)
    each_origin(origin, argument_origins(pointers, call, i))
      per_kernel |= origin->root->kind > ROOT_PRIVATE && origin->root->kind != ROOT_NULL;
  return per_kernel ? call->caller->kernel : NULL;
}

static Groups group_calls(Pointers *pointers, const InputFunction *input, Precision precision) {
  Arena *arena = pointers->arena;
  uint32_t *of_call = arena_array(arena, uint32_t, input->calls.count);
  CallGroups groups = {0};
  for (uint32_t at = 0; at < input->calls.count; at++) {
    const CallSite *call = &input->calls.items[at];
    const Kernel *kernel = kernel_for(pointers, input, call);
    CallKey key = add_fact(arena, &groups, 0, kernel ? kernel->number : 0);
    for (unsigned i = LLVMCountParams(input->function); precision != BY_KERNEL && i--;) {
      const Origins *origins =
          with_pools(&pointers->roots, argument_origins(pointers, call, i), precision != BY_ROOTS);
      key = add_fact(arena, &groups, key, origins ? origins->number : 0);
    }
    of_call[at] = group_of_call(arena, &groups, key);
  }
  return (Groups){groups.count, of_call};
}

static Groups choose_groups(Pointers *pointers, const InputFunction *input) {
  Groups least = group_calls(pointers, input, BY_KERNEL);
  for (Precision precision = 0; precision < BY_KERNEL && least.count < input->calls.count;
       precision++) {
    Groups groups = group_calls(pointers, input, precision);
    if (affords_copies(groups.count - least.count, input->size))
      return groups;
  }
  return least;
}

static Instance *add_instance(Pointers *pointers, const InputFunction *input, bool first,
                              Kernel *kernel) {
  Instance *instance = arena_new(pointers->arena, Instance);
  LLVMValueRef function = first ? input->function : llvm_clone_function(input->function);
  *instance = (Instance){input, function, function, kernel,
                         .items = first ? input->items
                                        : list_items(pointers, function, &(InputFunction){0})};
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
    Root *root = map_get(&pointers->roots.of_argument, argument);
    if (root && root->kind == ROOT_BUFFER) {
      root->owner = kernel;
      vec_push(pointers->arena, &kernel->buffers, root);
    }
  }
}

static Kernel *add_kernel_record(Pointers *pointers, LLVMValueRef function) {
  Kernel *kernel = arena_new(pointers->arena, Kernel);
  vec_push(pointers->arena, &pointers->kernels, kernel);
  map_put(pointers->arena, &pointers->kernel_of, function, kernel);
  kernel->number = pointers->kernels.count;
  kernel->interface = map_get(&pointers->interface_of, function);
  if (kernel->interface)
    claim_arguments(pointers, kernel);
  return kernel;
}

static void instantiate_kernel(Pointers *pointers, const InputFunction *input) {
  LLVMValueRef head = map_get(&pointers->head_of, input->function);
  head = head ? head : input->function;
  Kernel *kernel = map_get(&pointers->kernel_of, head);
  kernel = kernel ? kernel : add_kernel_record(pointers, head);
  kernel->orders_memory |= input->orders_memory;
  if (LLVMCountParams(input->function))
    unit_error(pointers->unit, input->function, "the kernel-abi pass must run first");
  trace_origins(pointers, add_instance(pointers, input, true, kernel));
}

void instantiate(Pointers *pointers, InputFunction *input) {
  if (is_kernel(input->function)) {
    instantiate_kernel(pointers, input);
    return;
  }
  Groups groups = choose_groups(pointers, input);
  uint32_t first = pointers->instances.count;
  for (uint32_t at = 0; at < input->calls.count; at++) {
    const CallSite *call = &input->calls.items[at];
    uint32_t index = first + groups.of_call[at];
    if (index == pointers->instances.count)
      add_instance(pointers, input, index == first, kernel_for(pointers, input, call));
    Instance *instance = call->item->callee = pointers->instances.items[index];
    for (unsigned i = 0, count = LLVMCountParams(input->function); i < count; i++) {
      Item *parameter = &instance->parameters[i];
      parameter->origins = join_within_limit(pointers, instance->kernel, parameter->origins,
                                             argument_origins(pointers, call, i));
    }
  }
  for (uint32_t i = first; i < pointers->instances.count; i++)
    trace_origins(pointers, pointers->instances.items[i]);
}
