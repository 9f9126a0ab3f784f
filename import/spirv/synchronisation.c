// Barriers and atomics as OpenCL C's functions. A scope or an order that is known only at run time
// reads as the strongest, which is right for every value that it may take.
#include "import/spirv/calls.h"

// The values that clang's opencl-c-base.h gives memory_order and memory_scope.
enum { RELAXED, ACQUIRE = 2, RELEASE, ACQUIRE_RELEASE, SEQUENTIAL };
enum { WORK_ITEM, WORK_GROUP, DEVICE, ALL_DEVICES, SUB_GROUP };

static uint32_t known_or(Importer *r, unsigned index, uint32_t otherwise) {
  uint64_t number;
  return is_known_number(r, word_at(r, index), &number) ? (uint32_t)number : otherwise;
}

static uint32_t scope_at(Importer *r, unsigned index) {
  static const uint8_t scopes[] = {ALL_DEVICES, DEVICE, WORK_GROUP, SUB_GROUP, WORK_ITEM};
  uint32_t scope = known_or(r, index, SpvScopeCrossDevice);
  return scope < COUNT_OF(scopes) ? scopes[scope] : ALL_DEVICES;
}

static uint32_t order_at(Importer *r, unsigned index) {
  uint32_t semantics = known_or(r, index, UINT32_MAX);
  bool acquires =
      semantics & (SpvMemorySemanticsAcquireMask | SpvMemorySemanticsAcquireReleaseMask);
  bool releases =
      semantics & (SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask);
  if (semantics & SpvMemorySemanticsSequentiallyConsistentMask)
    return SEQUENTIAL;
  return acquires ? (releases ? ACQUIRE_RELEASE : ACQUIRE) : (releases ? RELEASE : RELAXED);
}

static Argument enumerator(Importer *r, const char *enumeration, uint32_t value) {
  return (Argument){int_argument(r, value).value, .enumeration = enumeration};
}

static Argument scope_argument_at(Importer *r, unsigned index) {
  return enumerator(r, "memory_scope", scope_at(r, index));
}

static Argument order_argument_at(Importer *r, unsigned index) {
  return enumerator(r, "memory_order", order_at(r, index));
}

// CLK_LOCAL_MEM_FENCE, CLK_GLOBAL_MEM_FENCE and CLK_IMAGE_MEM_FENCE are bits 0, 1 and 2.
static Argument flags_at(Importer *r, unsigned index) {
  uint32_t semantics = known_or(r, index, UINT32_MAX);
  return as_unsigned(int_argument(r, (semantics >> SpvMemorySemanticsWorkgroupMemoryShift & 3) |
                                         (semantics & SpvMemorySemanticsImageMemoryMask ? 4 : 0)));
}

static LLVMValueRef call_barrier(Importer *r) {
  enum { EXECUTION, MEMORY, SEMANTICS };
  uint32_t execution = known_or(r, EXECUTION, SpvScopeMax);
  Call call = {execution == SpvScopeSubgroup ? "sub_group_barrier" : "work_group_barrier",
               .result = type_of_result(r)};
  if (execution != SpvScopeWorkgroup && execution != SpvScopeSubgroup)
    return NULL;
  if (r->request->spelling == SPELL_OPENCL_2_0 || execution == SpvScopeSubgroup ||
      scope_at(r, MEMORY) != WORK_GROUP)
    return call_with(r, call, WITH(flags_at(r, SEMANTICS), scope_argument_at(r, MEMORY)));
  call.name = "barrier";
  return call_with(r, call, WITH(flags_at(r, SEMANTICS)));
}

static LLVMValueRef call_fence(Importer *r) {
  enum { MEMORY, SEMANTICS };
  if (r->request->spelling == SPELL_OPENCL_1_2 && scope_at(r, MEMORY) == WORK_GROUP)
    return call_with(r, (Call){"mem_fence", .result = type_of_result(r)},
                     WITH(flags_at(r, SEMANTICS)));
  return call_with(
      r, (Call){"atomic_work_item_fence", .result = type_of_result(r)},
      WITH(flags_at(r, SEMANTICS), order_argument_at(r, SEMANTICS), scope_argument_at(r, MEMORY)));
}

typedef struct Atomic {
  SpvOp op;
  const char *name, *old_name; // after "atomic_"; OpenCL 1.x lacks some
  bool is_unsigned;
} Atomic;

static const Atomic atomics[] = {
    {SpvOpAtomicLoad, "load", NULL, false},
    {SpvOpAtomicStore, "store", NULL, false},
    {SpvOpAtomicExchange, "exchange", "xchg", false},
    {SpvOpAtomicCompareExchange, "compare_exchange_strong", "cmpxchg", false},
    {SpvOpAtomicCompareExchangeWeak, "compare_exchange_strong", "cmpxchg", false},
    {SpvOpAtomicIIncrement, "fetch_add", "inc", false},
    {SpvOpAtomicIDecrement, "fetch_sub", "dec", false},
    {SpvOpAtomicIAdd, "fetch_add", "add", false},
    {SpvOpAtomicISub, "fetch_sub", "sub", false},
    {SpvOpAtomicSMin, "fetch_min", "min", false},
    {SpvOpAtomicUMin, "fetch_min", "min", true},
    {SpvOpAtomicSMax, "fetch_max", "max", false},
    {SpvOpAtomicUMax, "fetch_max", "max", true},
    {SpvOpAtomicAnd, "fetch_and", "and", false},
    {SpvOpAtomicOr, "fetch_or", "or", false},
    {SpvOpAtomicXor, "fetch_xor", "xor", false},
    {SpvOpAtomicFAddEXT, "fetch_add", NULL, false},
    {SpvOpAtomicFMinEXT, "fetch_min", NULL, false},
    {SpvOpAtomicFMaxEXT, "fetch_max", NULL, false},
    {SpvOpAtomicFlagTestAndSet, "flag_test_and_set", NULL, false},
    {SpvOpAtomicFlagClear, "flag_clear", NULL, false},
};

enum { ADDRESS, SCOPE, ORDER, VALUE };                      // the operands of an atomic
enum { ORDER_IF_UNEQUAL = ORDER + 1, DESIRED, COMPARATOR }; // and of one that compares

static bool compares(SpvOp op) {
  return op == SpvOpAtomicCompareExchange || op == SpvOpAtomicCompareExchangeWeak;
}

static LLVMTypeRef accessed_type(Importer *r) {
  if (r->at.op == SpvOpAtomicFlagTestAndSet || r->at.op == SpvOpAtomicFlagClear)
    return r->unit->i32;
  return r->at.op == SpvOpAtomicStore ? LLVMTypeOf(value_at(r, VALUE)) : type_of_result(r);
}

// OpenCL 1.x's atomics are relaxed, for the whole device, and on global or local memory.
static bool has_old_form(Importer *r, const Atomic *atomic, Argument address) {
  AddressSpace space = space_of(address.value);
  return r->request->spelling == SPELL_OPENCL_1_2 && atomic->old_name &&
         (space == SPACE_GLOBAL || space == SPACE_LOCAL) && order_at(r, ORDER) == RELAXED &&
         scope_at(r, SCOPE) != ALL_DEVICES &&
         (is_integer(address.pointee) || LLVMGetTypeKind(address.pointee) == LLVMFloatTypeKind);
}

static LLVMValueRef call_old_atomic(Importer *r, const Atomic *atomic, Argument address) {
  Call call = {
      text(r, "%s_%s", is_integer_of(address.pointee, 64) ? "atom" : "atomic", atomic->old_name),
      type_of_result(r), .effects = HAS_EFFECTS};
  pass_argument(r, &call, address);
  for (unsigned i = r->at.count; i-- > (compares(atomic->op) ? DESIRED : VALUE);)
    pass_argument(
        r, &call,
        (Argument){typed_value_at(r, i, call.result), .is_unsigned = atomic->is_unsigned});
  return build_call(r, &call);
}

static LLVMValueRef as_generic(Importer *r, LLVMValueRef pointer) {
  return LLVMBuildPointerCast(r->builder, pointer,
                              LLVMPointerTypeInContext(r->unit->llvm, SPACE_GENERIC), "");
}

// C11's form takes the comparator in memory, and leaves there what it found.
static LLVMValueRef call_compare(Importer *r, Call call, Argument address) {
  LLVMTypeRef type = address.pointee;
  LLVMValueRef comparator = typed_value_at(r, COMPARATOR, type);
  LLVMValueRef slot = add_alloca(r->unit, r->body.function, type);
  LLVMBuildStore(r->builder, comparator, slot);
  LLVMValueRef expected = space_of(address.value) == SPACE_GENERIC ? as_generic(r, slot) : slot;
  call.result = r->unit->i1;
  call_with(r, call,
            WITH(address, {expected, .pointee = type}, {.value = typed_value_at(r, DESIRED, type)},
                 order_argument_at(r, ORDER), order_argument_at(r, ORDER_IF_UNEQUAL),
                 scope_argument_at(r, SCOPE)));
  return LLVMBuildLoad2(r->builder, type, slot, "");
}

static LLVMValueRef call_atomic(Importer *r, const Atomic *atomic) {
  Argument address = {pointer_at_operand(r, ADDRESS), .pointee = accessed_type(r),
                      .is_unsigned = atomic->is_unsigned, .qualifiers = IS_VOLATILE};
  if (!is_integer(address.pointee) && !is_float(address.pointee))
    return NULL;
  if (has_old_form(r, atomic, address))
    return call_old_atomic(r, atomic, address);
  if (r->request->spelling == SPELL_OPENCL_2_0)
    address.value = as_generic(r, address.value);
  address.qualifiers |= IS_ATOMIC;
  Call call = {text(r, "atomic_%s_explicit", atomic->name), type_of_result(r),
               .effects = HAS_EFFECTS};
  if (compares(atomic->op))
    return call_compare(r, call, address);
  pass_argument(r, &call, address);
  if (r->at.count > VALUE) {
    pass_argument(r, &call, (Argument){value_at(r, VALUE), .is_unsigned = atomic->is_unsigned});
  } else if (atomic->old_name) { // an increment or a decrement
    expect(r, is_integer(address.pointee));
    pass_argument(r, &call, (Argument){.value = const_integer(address.pointee, 1)});
  }
  return call_with(r, call, WITH(order_argument_at(r, ORDER), scope_argument_at(r, SCOPE)));
}

LLVMValueRef call_synchronisation(Importer *r) {
  if (r->at.op == SpvOpControlBarrier)
    return call_barrier(r);
  if (r->at.op == SpvOpMemoryBarrier)
    return call_fence(r);
  for (size_t i = 0; i < COUNT_OF(atomics); i++)
    if (atomics[i].op == r->at.op)
      return call_atomic(r, &atomics[i]);
  return NULL;
}
