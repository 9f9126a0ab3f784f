// Notices a kernel that takes a pointer from the host's memory. Unless the kernel also puts
// pointers there, it can only be a device address, and following it needs physical storage buffers.
#include "lowering/vulkan/pointers/aggregates.h"

// How far back an integer is traced from an inttoptr.
enum { LONGEST_TRACE = 32 };

static bool is_host_memory(const Origins *origins) {
  return has_origin(origins, ROOT_BUFFER) || has_origin(origins, ROOT_BLOCK);
}

// Where a value is loaded from, if it is.
static const Origins *source_of(Pointers *pointers, const Instance *instance, LLVMValueRef value) {
  if (!LLVMIsALoadInst(value) || space_of(LLVMGetOperand(value, 0)) == SPACE_INPUT)
    return NULL;
  return origins_of(pointers, instance, LLVMGetOperand(value, 0));
}

static bool loads_from_host(Pointers *pointers, const Instance *instance, LLVMValueRef value) {
  return is_host_memory(source_of(pointers, instance, value));
}

bool comes_from_host(Pointers *pointers, const Instance *instance, LLVMValueRef integer) {
  LLVMValueRef trace[LONGEST_TRACE] = {integer};
  unsigned count = 1;
  bool found = false;
  for (unsigned next = 0; next < count; next++) {
    LLVMValueRef value = trace[next];
    const Item *parameter = map_get(&instance->item_of, value);
    if (loads_from_host(pointers, instance, value) || (parameter && parameter->from_host)) {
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

// Whether a stored value may be the address of a root, and not only one that is passed along.
static bool is_own_address(Pointers *pointers, const Instance *instance, LLVMValueRef value) {
  if (LLVMIsAPtrToIntInst(value))
    value = LLVMGetOperand(value, 0);
  if (!is_pointer(LLVMTypeOf(value)))
    return holds_pointers(pointers, LLVMTypeOf(value));
  each_origin(origin,
              origins_of(pointers, instance, value)) if (is_memory(origin->root)) return true;
  return false;
}

static void note_store(Pointers *pointers, const Instance *instance, const Item *store) {
  LLVMValueRef value = LLVMGetOperand(store->value, 0);
  const Origins *target = origins_of(pointers, instance, LLVMGetOperand(store->value, 1));
  const Origins *source = source_of(pointers, instance, value);
  bool is_address = is_own_address(pointers, instance, value);
  instance->kernel->exports |= is_address && is_host_memory(target);
  each_origin(origin, target) {
    origin->root->given_address |= is_address;
    if (is_host_memory(source))
      origin->root->copied_in_by = instance->kernel;
  }
  if (is_host_memory(target))
    each_origin(origin, source) origin->root->copied_out_by = instance->kernel;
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

// Pointers also come and go inside structs, which are copied as integers.
void settle_imports(Pointers *pointers) {
  vec_each(each, &pointers->roots.all) {
    const Root *root = *each;
    if (root->copied_out_by && root->given_address)
      root->copied_out_by->exports = true;
    if (root->copied_in_by && root->frame && !root->pooled && !root->given_address)
      root->copied_in_by->imports |= holds_pointers(pointers, LLVMGetAllocatedType(root->value));
  }
}
