// Notices a kernel that takes a pointer from the host's memory. Unless the kernel also puts
// pointers there, it can only be a device address, and following it needs physical storage buffers.
#include "lowering/vulkan/pointers/aggregates.h"

// How far back an integer is traced from an inttoptr.
enum { LONGEST_TRACE = 32 };

static bool is_host_memory(const Origins *origins) {
  return has_origin(origins, ROOT_BUFFER) || has_origin(origins, ROOT_BLOCK);
}

static bool loads_from_host(Pointers *pointers, const Instance *instance, LLVMValueRef value) {
  if (!LLVMIsALoadInst(value) || space_of(LLVMGetOperand(value, 0)) == SPACE_INPUT)
    return false;
  return is_host_memory(origins_of(pointers, instance, LLVMGetOperand(value, 0)));
}

// Whether an integer is computed from the host's data, and from nothing that might be a pointer.
static bool comes_from_host(Pointers *pointers, const Instance *instance, LLVMValueRef integer) {
  LLVMValueRef trace[LONGEST_TRACE] = {integer};
  unsigned count = 1;
  bool found = false;
  for (unsigned next = 0; next < count; next++) {
    LLVMValueRef value = trace[next];
    if (loads_from_host(pointers, instance, value)) {
      found = true;
    } else if (LLVMIsAInstruction(value) && !LLVMIsACallInst(value) && !LLVMIsALoadInst(value)) {
      for (int i = 0; i < LLVMGetNumOperands(value) && count < LONGEST_TRACE; i++)
        trace[count++] = LLVMGetOperand(value, (unsigned)i);
    } else if (LLVMTypeOf(value) == LLVMTypeOf(integer) && !LLVMIsAConstant(value)) {
      return false;
    }
    if (is_pointer(LLVMTypeOf(value)))
      return false;
  }
  return found && count < LONGEST_TRACE;
}

static void note_store(Pointers *pointers, const Instance *instance, const Item *store) {
  LLVMValueRef value = LLVMGetOperand(store->value, 0);
  bool is_address = holds_pointers(pointers, store->type) || LLVMIsAPtrToIntInst(value);
  if (!is_address && !loads_from_host(pointers, instance, value))
    return;
  const Origins *target = origins_of(pointers, instance, LLVMGetOperand(store->value, 1));
  instance->kernel->exports |= is_address && is_host_memory(target);
  each_origin(origin, target)
      map_put(pointers->arena, is_address ? &pointers->holds_own_pointers : &pointers->arrivals,
              origin->root, instance->kernel);
}

void note_imports(Pointers *pointers, const Instance *instance, const Item *item) {
  Kernel *kernel = instance->kernel;
  if (item->opcode == LLVMStore)
    note_store(pointers, instance, item);
  else if (item->opcode == LLVMLoad && holds_pointers(pointers, item->type))
    kernel->imports |= loads_from_host(pointers, instance, item->value);
  else if (item->opcode == LLVMIntToPtr)
    kernel->imports |= comes_from_host(pointers, instance, LLVMGetOperand(item->value, 0));
}

// A struct with pointers that is copied from the host's memory, and never given one, imports too.
void settle_imports(Pointers *pointers) {
  vec_each(each, &pointers->roots.all) {
    const Root *root = *each;
    Kernel *kernel = map_get(&pointers->arrivals, root);
    if (kernel && root->frame && !root->pooled && !map_get(&pointers->holds_own_pointers, root))
      kernel->imports |= holds_pointers(pointers, LLVMGetAllocatedType(root->value));
  }
}
