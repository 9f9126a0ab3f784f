// Barriers and fences with operands that Vulkan allows, and SPIR-V's atomic instructions as LLVM's.
// The rules are those of the Vulkan specification's appendix "Vulkan Environment for SPIR-V".
#include "analysis/memory_model.h"
#include "lowering/vulkan/builtins/families.h"

enum {
  ACQUIRE = SpvMemorySemanticsAcquireMask,
  RELEASE = SpvMemorySemanticsReleaseMask,
  BOTH_WAYS = SpvMemorySemanticsAcquireReleaseMask,
  ANY_ORDER = ACQUIRE | RELEASE | BOTH_WAYS | SpvMemorySemanticsSequentiallyConsistentMask,
};

// Global memory is in storage buffers, which Vulkan counts as uniform memory. It has no sequential
// consistency, and takes an order and storage classes only together.
static uint32_t vulkan_semantics(Barrier barrier) {
  uint32_t storage = barrier.storage & ~(uint32_t)SpvMemorySemanticsCrossWorkgroupMemoryMask;
  if (storage != barrier.storage)
    storage |= SpvMemorySemanticsUniformMemoryMask;
  if (!barrier.order || !storage || barrier.memory == SpvScopeInvocation)
    return 0;
  return storage |
         (barrier.order == ACQUIRE || barrier.order == RELEASE ? barrier.order : BOTH_WAYS);
}

// Nothing beyond the device shares a kernel's memory while it runs.
static SpvScope vulkan_scope(uint32_t scope) {
  return scope >= SpvScopeWorkgroup && scope <= SpvScopeInvocation ? scope : SpvScopeDevice;
}

static LLVMValueRef expand_barrier(const Call *x) {
  Unit *unit = x->unit;
  Barrier barrier = barrier_of(x->instruction, x->callee);
  if (barrier.execution < SpvScopeWorkgroup || barrier.execution > SpvScopeInvocation) {
    unit_error(unit, x->instruction, "on Vulkan a barrier waits for a work-group or a sub-group");
    return NULL;
  }
  if (is_barrier(x->callee) && !barrier.order)
    barrier.order = BOTH_WAYS;
  uint32_t semantics = vulkan_semantics(barrier);
  SpvScope memory = semantics ? vulkan_scope(barrier.memory) : barrier.execution;
  LLVMValueRef operands[] = {const_integer(unit->i32, barrier.execution),
                             const_integer(unit->i32, memory), const_integer(unit->i32, semantics)};
  if (barrier.execution != SpvScopeInvocation) {
    build_named_call(unit, "__spirv_ControlBarrier", x->type, operands, 3);
    return x->instruction;
  }
  // Only LLVM's fence keeps a sequential order, and it covers all memory but images.
  bool is_sequential = barrier.order & SpvMemorySemanticsSequentiallyConsistentMask;
  if (semantics && is_sequential)
    LLVMBuildFenceSyncScope(unit->builder, LLVMAtomicOrderingSequentiallyConsistent,
                            sync_scope_id(unit, memory), "");
  if (is_sequential ? semantics & SpvMemorySemanticsImageMemoryMask : semantics)
    build_named_call(unit, "__spirv_MemoryBarrier", x->type, operands + 1, 2);
  return x->instruction;
}

// get_fence. Any answer is valid for private memory, which needs no fence.
static LLVMValueRef expand_fence_query(const Call *x) {
  enum { LOCAL_FENCE = 1, GLOBAL_FENCE = 2 };
  Unit *unit = x->unit;
  if (!is_pointer(LLVMTypeOf(x->a)) || !is_integer(x->type))
    return NULL;
  bool as_flags = x->callee->form == FORM_RECIPE;
  LLVMValueRef local = build_named_call(
      unit, "__to_local", LLVMPointerTypeInContext(unit->llvm, SPACE_LOCAL), ARGUMENTS(x->a));
  return build_select(
      unit, LLVMBuildIsNotNull(unit->builder, local, ""),
      const_integer(x->type, as_flags ? LOCAL_FENCE : SpvMemorySemanticsWorkgroupMemoryMask),
      const_integer(x->type, as_flags ? GLOBAL_FENCE : SpvMemorySemanticsCrossWorkgroupMemoryMask));
}

// Atomic instructions begin with a pointer, a scope and semantics.

// All ones, the strongest scope and semantics, for a value that is known only at run time.
static uint32_t known(LLVMValueRef value) {
  return LLVMIsAConstantInt(value) ? (uint32_t)LLVMConstIntGetZExtValue(value) : UINT32_MAX;
}

static LLVMAtomicOrdering order_of(LLVMValueRef semantics, uint32_t possible) {
  uint32_t order = known(semantics) & ANY_ORDER;
  if (order & SpvMemorySemanticsSequentiallyConsistentMask)
    return LLVMAtomicOrderingSequentiallyConsistent;
  order = order & BOTH_WAYS ? possible : order & possible;
  if (order == ACQUIRE || order == RELEASE)
    return order == ACQUIRE ? LLVMAtomicOrderingAcquire : LLVMAtomicOrderingRelease;
  return order ? LLVMAtomicOrderingAcquireRelease : LLVMAtomicOrderingMonotonic;
}

static unsigned scope_of(const Call *x) {
  return sync_scope_id(x->unit, vulkan_scope(known(x->b)));
}

static LLVMValueRef value_or(const Call *x, int64_t absent) {
  if (x->callee->parameter_count > 3)
    return operand(x->instruction, 3);
  bool is_flag = x->callee->op == SpvOpAtomicFlagTestAndSet || is_void(x->type);
  return const_integer(is_flag ? x->unit->i32 : x->type, absent);
}

static LLVMValueRef expand_atomic_access(const Call *x) {
  LLVMBuilderRef builder = x->unit->builder;
  bool loads = x->callee->op == SpvOpAtomicLoad;
  LLVMValueRef access = loads ? LLVMBuildLoad2(builder, x->type, x->a, "")
                              : LLVMBuildStore(builder, value_or(x, 0), x->a);
  LLVMSetOrdering(access, order_of(x->c, loads ? ACQUIRE : RELEASE));
  LLVMSetAtomicSyncScopeID(access, scope_of(x));
  return access;
}

static LLVMValueRef expand_atomic_compare(const Call *x) {
  LLVMValueRef call = x->instruction;
  LLVMValueRef pair = LLVMBuildAtomicCmpXchgSyncScope(
      x->unit->builder, x->a, operand(call, 5), operand(call, 4), order_of(x->c, ACQUIRE | RELEASE),
      order_of(operand(call, 3), ACQUIRE), scope_of(x));
  return LLVMBuildExtractValue(x->unit->builder, pair, 0, "");
}

typedef struct Update {
  SpvOp op;
  unsigned operands;
  LLVMAtomicRMWBinOp update;
} Update;

static const Update *update_for(const Callee *callee) {
#define UPDATE(op, operands, update)                                                               \
  {                                                                                                \
    SpvOpAtomic##op, operands, LLVMAtomicRMWBinOp##update                                          \
  }
  static const Update updates[] = {
      UPDATE(Exchange, 4, Xchg),  UPDATE(FlagTestAndSet, 3, Xchg),
      UPDATE(IIncrement, 3, Add), UPDATE(IDecrement, 3, Sub),
      UPDATE(IAdd, 4, Add),       UPDATE(ISub, 4, Sub),
      UPDATE(SMin, 4, Min),       UPDATE(SMax, 4, Max),
      UPDATE(UMin, 4, UMin),      UPDATE(UMax, 4, UMax),
      UPDATE(And, 4, And),        UPDATE(Or, 4, Or),
      UPDATE(Xor, 4, Xor),        UPDATE(FAddEXT, 4, FAdd),
      UPDATE(FMinEXT, 4, FMin),   UPDATE(FMaxEXT, 4, FMax),
  };
  for (size_t i = 0; i < COUNT_OF(updates); i++)
    if (is_instruction(callee, updates[i].op, updates[i].op, updates[i].operands))
      return &updates[i];
  return NULL;
}

static LLVMValueRef expand_atomic_update(const Call *x) {
  LLVMBuilderRef builder = x->unit->builder;
  LLVMValueRef old =
      LLVMBuildAtomicRMWSyncScope(builder, update_for(x->callee)->update, x->a, value_or(x, 1),
                                  order_of(x->c, ACQUIRE | RELEASE), scope_of(x));
  if (x->callee->op != SpvOpAtomicFlagTestAndSet)
    return old;
  return LLVMBuildZExtOrBitCast(builder, LLVMBuildIsNotNull(builder, old, ""), x->type, "");
}

Expander *synchronisation_expander(const Callee *callee) {
  static const struct {
    SpvOp op;
    unsigned operands;
    Expander *expand;
  } instructions[] = {
      {SpvOpControlBarrier, 3, expand_barrier},
      {SpvOpMemoryBarrier, 2, expand_barrier},
      {SpvOpGenericPtrMemSemantics, 1, expand_fence_query},
      {SpvOpAtomicLoad, 3, expand_atomic_access},
      {SpvOpAtomicStore, 4, expand_atomic_access},
      {SpvOpAtomicFlagClear, 3, expand_atomic_access},
      {SpvOpAtomicCompareExchange, 6, expand_atomic_compare},
      {SpvOpAtomicCompareExchangeWeak, 6, expand_atomic_compare},
  };
  for (size_t i = 0; i < COUNT_OF(instructions); i++)
    if (is_instruction(callee, instructions[i].op, instructions[i].op, instructions[i].operands))
      return instructions[i].expand;
  if (update_for(callee))
    return expand_atomic_update;
  return callee->form == FORM_BARRIER || callee->form == FORM_FENCE ? expand_barrier : NULL;
}
