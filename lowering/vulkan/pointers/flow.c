// Finds the origins of a function's pointers, given those of its parameters, and which roots
// escape: those whose address is stored, made an integer or put in an aggregate.
#include "lowering/vulkan/pointers/aggregates.h"

const Origins *origins_of(Pointers *pointers, const Instance *instance, LLVMValueRef pointer) {
  const Item *item = map_get(&instance->item_of, pointer);
  if (item)
    return item->origins;
  const Root *root = map_get(&pointers->roots.of_value, pointer);
  if (root)
    return root->alone;
  if (LLVMIsAConstantPointerNull(pointer))
    return pointers->roots.null->alone;
  if (!LLVMIsUndef(pointer))
    unit_error(pointers->unit, instance->original, "Vulkan cannot use the address of %s",
               operand_text(pointers->arena, pointer));
  return NULL;
}

void let_escape(Pointers *pointers, Kernel *kernel, const Origins *origins) {
  if (origins == pointers->roots.many)
    kernel->crowd_escapes = true;
  each_origin(origin, origins) {
    Root *root = origin->root;
    // Program-scope data outlasts a launch, so one kernel may leave its address for another.
    bool lasts = root->kind == ROOT_TABLE || root->kind == ROOT_VARIABLE || is_heap(root);
    Kernel *owner = lasts ? &pointers->everywhere : kernel;
    if (is_memory(root) &&
        !map_entry(pointers->arena, &owner->has_escaped, (uintptr_t)root)->number++) {
      vec_push(pointers->arena, &owner->escapes, root);
      root->escapes = true;
    }
  }
}

static const InputFunction *callee_of(const Pointers *pointers, const Item *item) {
  return item->opcode == LLVMCall ? map_get(&pointers->input_of, LLVMGetCalledValue(item->value))
                                  : NULL;
}

// Whether the item's result may lead where its operand number `index`, a pointer, leads.
static bool passes_on(const Pointers *pointers, const Item *item, unsigned index) {
  switch (item->opcode) {
  case LLVMGetElementPtr:
  case LLVMAddrSpaceCast:
  case LLVMBitCast:
  case LLVMFreeze:
    return index == 0;
  case LLVMSelect:
    return index > 0;
  case LLVMPHI:
    return true;
  case LLVMCall: {
    const InputFunction *callee = callee_of(pointers, item);
    if (!callee)
      return index == 0 && is_space_test(pointers->unit, item->value);
    return !callee->returns_unknown && index < 64 && callee->returned_parameters >> index & 1;
  }
  default:
    return false;
  }
}

// Where the item's result may lead, whatever its operands do.
static const Origins *own_origins(Pointers *pointers, Instance *instance, const Item *item) {
  Roots *roots = &pointers->roots;
  const InputFunction *callee = callee_of(pointers, item);
  switch (item->opcode) {
  case LLVMAlloca:
    return root_of_alloca(roots, item->value, instance)->alone;
  case LLVMLoad:
    if (pointers->unit->options->physical_storage_buffers &&
        has_origin(origins_of(pointers, instance, LLVMGetOperand(item->value, 0)), ROOT_BLOCK))
      return roots->device->alone;
    return roots->unknown->alone;
  case LLVMIntToPtr:
  case LLVMExtractValue:
    return roots->unknown->alone;
  case LLVMCall:
    if (callee && callee->returns_unknown)
      return roots->unknown->alone;
    return !callee || callee->returns_null ? roots->null->alone : NULL;
  default:
    return NULL;
  }
}

static bool add_origins(Pointers *pointers, const Instance *instance, Item *item,
                        const Origins *more) {
  const Origins *old = item->origins;
  item->origins = join_within_limit(pointers, instance->kernel, old, more);
  return item->origins != old;
}

static bool gather(Pointers *pointers, const Instance *instance, Item *item) {
  bool grew = false;
  unsigned count = item->opcode == LLVMGetElementPtr ? 1 : LLVMGetNumOperands(item->value);
  for (unsigned i = 0; i < count; i++)
    if (passes_on(pointers, item, i))
      grew |= add_origins(pointers, instance, item,
                          origins_of(pointers, instance, LLVMGetOperand(item->value, i)));
  return grew;
}

// Carries what the phis of loops learn from their back edges to all that depends on them.
static void close_loops(Pointers *pointers, Instance *instance) {
  Vec(Item *) grown = {0};
  vec_each(item, &instance->items)
    if (item->opcode == LLVMPHI && is_pointer(item->type) && gather(pointers, instance, item))
      vec_push(pointers->arena, &grown, item);
  while (grown.count) {
    const Item *source = vec_pop(&grown);
    each_use(use, source->value) {
      Item *user = map_get(&instance->item_of, LLVMGetUser(use));
      if (!user || !is_pointer(user->type))
        continue;
      if (user->opcode == LLVMPHI ? add_origins(pointers, instance, user, source->origins)
                                  : gather(pointers, instance, user))
        vec_push(pointers->arena, &grown, user);
    }
  }
}

static void escape_operand(Pointers *pointers, Instance *instance, const Item *item,
                           unsigned index) {
  LLVMValueRef operand = LLVMGetOperand(item->value, index);
  if (is_pointer(LLVMTypeOf(operand)))
    let_escape(pointers, instance->kernel, origins_of(pointers, instance, operand));
}

static void note_effects(Pointers *pointers, Instance *instance, Item *item) {
  if (has_origin(item->origins, ROOT_UNKNOWN))
    instance->kernel->reads_unknown = true;
  switch (item->opcode) {
  case LLVMStore:
  case LLVMPtrToInt:
  case LLVMPtrToAddr:
    escape_operand(pointers, instance, item, 0);
    break;
  case LLVMInsertValue:
    escape_operand(pointers, instance, item, 1);
    break;
  case LLVMRet:
    if (instance->input->returns_unknown)
      escape_operand(pointers, instance, item, 0);
    break;
  case LLVMAddrSpaceCast:
    note_space_cast(&pointers->roots, item->value);
    break;
  case LLVMCall: {
    InputFunction *callee = map_get(&pointers->input_of, LLVMGetCalledValue(item->value));
    if (callee)
      vec_push(pointers->arena, &callee->calls, (CallSite){instance, item});
    break;
  }
  default:
    break;
  }
}

void trace_origins(Pointers *pointers, Instance *instance) {
  unsigned count = LLVMCountParams(instance->original);
  map_reserve(pointers->arena, &instance->item_of, count + instance->items.count);
  for (Item *item = instance->parameters; item < instance->parameters + count; item++)
    map_put(pointers->arena, &instance->item_of, item->value, item);
  vec_each(item, &instance->items)
    if (item->opcode != LLVMStore && is_pointer(item->type))
      map_put(pointers->arena, &instance->item_of, item->value, item);

  vec_each(item, &instance->items)
    if (item->opcode != LLVMStore && is_pointer(item->type)) {
      item->origins = own_origins(pointers, instance, item);
      gather(pointers, instance, item);
    }
  close_loops(pointers, instance);
  vec_each(item, &instance->items)
    note_effects(pointers, instance, item);
}
