// A list of origins, and the switch for an access, are as long as there are roots. That is
// quadratic when many pointers may each lead to many roots. So past a limit, a pointer's roots join
// the kernel's crowd, and its origins are only Roots.many: any root in the crowd, or that escapes.
// Like accesses through such pointers then call one function, a dispatcher, which holds the switch.
#include "lowering/build/edit.h"
#include "lowering/build/outline.h"
#include "lowering/libc/reports.h"
#include "lowering/vulkan/pointers/address.h"

enum { MOST_ORIGINS = 16 };

static bool is_long(const Origins *origins) {
  unsigned count = 0;
  each_origin(origin, origins)
    if (++count > MOST_ORIGINS)
      return true;
  return false;
}

static const Origins *join_crowd(Pointers *pointers, Kernel *kernel, const Origins *origins) {
  each_origin(origin, origins)
    if (is_memory(origin->root) &&
        !map_entry(pointers->arena, &kernel->is_in_crowd, (uintptr_t)origin->root)->number++)
      vec_push(pointers->arena, &kernel->crowd, origin->root);
  kernel->reads_unknown = true;
  return pointers->roots.many;
}

const Origins *join_within_limit(Pointers *pointers, Kernel *kernel, const Origins *a,
                                 const Origins *b) {
  const Origins *many = pointers->roots.many;
  if (a == many || b == many)
    return join_crowd(pointers, kernel, a == many ? b : a);
  const Origins *joined = join_origins(&pointers->roots, a, b);
  return kernel && is_long(joined) ? join_crowd(pointers, kernel, joined) : joined;
}

static void crowd_if_unknown(Pointers *pointers, Kernel *kernel, Item *item) {
  if (has_origin(item->origins, ROOT_UNKNOWN))
    item->origins = join_crowd(pointers, kernel, item->origins);
}

void crowd_unknown_pointers(Pointers *pointers) {
  vec_each(each, &pointers->instances) {
    Instance *instance = *each;
    if (!instance->kernel || !is_long(instance->kernel->escaped))
      continue;
    for (unsigned i = LLVMCountParams(instance->original); i--;)
      crowd_if_unknown(pointers, instance->kernel, &instance->parameters[i]);
    vec_each(item, &instance->items)
      crowd_if_unknown(pointers, instance->kernel, item);
  }
}

// The dispatcher that `traits` describe. If it is new, it has no function yet.
static Instance *dispatcher_for(Pointers *pointers, Kernel *kernel, const uint64_t *traits,
                                size_t count) {
  Arena *arena = pointers->arena;
  CallKey key = add_fact(arena, &pointers->dispatcher_keys, 0, kernel->number);
  for (size_t i = 0; i < 2 * count; i++)
    key = add_fact(arena, &pointers->dispatcher_keys, key, (uint32_t)(traits[i / 2] >> i % 2 * 32));
  MapValue *known = map_entry(arena, &pointers->dispatchers, key);
  if (!known->pointer)
    known->pointer = arena_copy(arena, &(Instance){.kernel = kernel}, sizeof(Instance));
  return known->pointer;
}

static Instance *dispatcher_of_access(Pointers *pointers, Kernel *kernel, LLVMValueRef access,
                                      bool is_checked) {
  bool compares = LLVMIsAAtomicCmpXchgInst(access);
  const uint64_t traits[] = {
      LLVMGetInstructionOpcode(access),
      (uintptr_t)value_type(access),
      space_of(LLVMGetOperand(access, pointer_operand(access))),
      LLVMGetAlignment(access),
      LLVMGetVolatile(access) | is_checked << 1 | may_write(access) << 2,
      compares ? LLVMGetCmpXchgSuccessOrdering(access) : LLVMGetOrdering(access),
      compares ? LLVMGetCmpXchgFailureOrdering(access) << 1 | LLVMGetWeak(access) : 0,
      LLVMIsAAtomicRMWInst(access) ? LLVMGetAtomicRMWBinOp(access) : 0,
      is_atomic(access) ? LLVMGetAtomicSyncScopeID(access) : 0};
  return dispatcher_for(pointers, kernel, traits, COUNT_OF(traits));
}

static LLVMValueRef add_function(Unit *unit, LLVMTypeRef result, Values arguments) {
  return LLVMAddFunction(unit->module, "sprig.dispatch",
                         signature_of_values(unit, result, arguments));
}

// The access's operands with an address for the pointer, and then what Instance.is_dispatcher says.
static Values arguments_for(Pointers *pointers, LLVMValueRef access, Location location) {
  Unit *unit = pointers->unit;
  Values arguments = {0};
  for (unsigned i = 0; i < (unsigned)LLVMGetNumOperands(access); i++)
    vec_push(pointers->arena, &arguments, LLVMGetOperand(access, i));
  arguments.items[pointer_operand(access)] = build_address(pointers, location);
  if (unit->options->checks) {
    Report place = report_at(unit, access, TRAP_BAD_POINTER, NULL);
    vec_push(pointers->arena, &arguments, place.file);
    vec_push(pointers->arena, &arguments, place.function);
    vec_push(pointers->arena, &arguments, place.line);
  }
  return arguments;
}

// A matrix's probe must stay in the function that uses the matrix (matrices/accesses.c).
bool may_dispatch(const Pointers *pointers, const Origins *origins, LLVMValueRef access) {
  return origins == pointers->roots.many && !(pointers->has_matrices && LLVMGetVolatile(access));
}

LLVMValueRef dispatch_access(Pointers *pointers, Kernel *kernel, LLVMValueRef access,
                             Location location, bool is_checked) {
  Unit *unit = pointers->unit;
  build_before(unit, access);
  Values arguments = arguments_for(pointers, access, location);
  Instance *dispatcher = dispatcher_of_access(pointers, kernel, access, is_checked);
  if (!dispatcher->function) {
    dispatcher->function = add_function(unit, LLVMTypeOf(access), arguments);
    dispatcher->is_dispatcher = true;
    LLVMValueRef copy = outline_into(unit, dispatcher->function, access);
    Location anywhere = {.address = LLVMGetParam(dispatcher->function, pointer_operand(access))};
    route_to_origins(pointers, dispatcher, copy, anywhere,
                     (Destination){pointers->roots.many, may_write(access), is_checked});
    build_before(unit, access);
  }
  LLVMValueRef call = build_direct_call(unit, dispatcher->function, arguments);
  return LLVMIsAStoreInst(access) ? NULL : call;
}

LLVMValueRef dispatch_space_test(Pointers *pointers, Kernel *kernel, LLVMValueRef call,
                                 Location location) {
  Unit *unit = pointers->unit;
  unsigned wanted = space_bits(space_of(call));
  LLVMValueRef address = build_address(pointers, location);
  Values arguments = {&address, 1, 1};
  Instance *dispatcher = dispatcher_for(pointers, kernel, &(uint64_t){wanted}, 1);
  if (!dispatcher->function) {
    dispatcher->function = add_function(unit, unit->i64, arguments);
    start_body(unit, dispatcher->function);
    Location anywhere = {.address = LLVMGetParam(dispatcher->function, 0)};
    LLVMBuildRet(unit->builder,
                 build_space_test(pointers, dispatcher, pointers->roots.many, anywhere, wanted));
    build_before(unit, call);
  }
  return build_direct_call(unit, dispatcher->function, arguments);
}
