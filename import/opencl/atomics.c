// Writes OpenCL C's atomic functions as LLVM's atomic instructions, so that legalisation and
// emission know only one kind of atomic.
#include "analysis/memory_model.h"
#include "import/passes.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/edit.h"

typedef struct Atomic {
  LLVMValueRef call, address;
  LLVMAtomicOrdering order, failure_order;
  unsigned scope;
} Atomic;

static Atomic describe(Unit *unit, LLVMValueRef call, const Callee *callee) {
  unsigned required = callee->required_count;
  unsigned orders = callee->atomic == ATOMIC_COMPARE ? 2 : 1;
  // OpenCL C 6.15.12.7: without arguments that say otherwise, sequentially consistent on the
  // device.
  Atomic atomic = {
      .call = call,
      .address = LLVMGetOperand(call, 0),
      .order = order_argument(call, required),
      .failure_order = order_argument(call, required + 1),
      .scope = sync_scope_id(unit, scope_argument(call, required + orders, SpvScopeDevice)),
  };
  if (callee->form == FORM_OLD_ATOMIC)
    atomic.order = atomic.failure_order = LLVMAtomicOrderingMonotonic;
  return atomic;
}

// A load cannot release and a store cannot acquire, so each keeps only its half of an order.
static LLVMAtomicOrdering one_way(LLVMAtomicOrdering order, LLVMAtomicOrdering half) {
  if (order == LLVMAtomicOrderingSequentiallyConsistent)
    return order;
  return order == half || order == LLVMAtomicOrderingAcquireRelease ? half
                                                                    : LLVMAtomicOrderingMonotonic;
}

static LLVMValueRef make_atomic(const Atomic *atomic, LLVMValueRef access,
                                LLVMAtomicOrdering half) {
  LLVMSetOrdering(access, one_way(atomic->order, half));
  LLVMSetAtomicSyncScopeID(access, atomic->scope);
  return access;
}

static LLVMValueRef build_store(Unit *unit, const Atomic *atomic, LLVMValueRef value) {
  return make_atomic(atomic, LLVMBuildStore(unit->builder, value, atomic->address),
                     LLVMAtomicOrderingRelease);
}

static LLVMValueRef build_update(Unit *unit, const Atomic *atomic, LLVMAtomicRMWBinOp op,
                                 LLVMValueRef value) {
  return LLVMBuildAtomicRMWSyncScope(unit->builder, op, atomic->address, value, atomic->order,
                                     atomic->scope);
}

static LLVMValueRef build_compare(Unit *unit, const Atomic *atomic, LLVMValueRef expected,
                                  LLVMValueRef desired) {
  return LLVMBuildAtomicCmpXchgSyncScope(
      unit->builder, atomic->address, expected, desired, atomic->order,
      one_way(atomic->failure_order, LLVMAtomicOrderingAcquire), atomic->scope);
}

static LLVMValueRef as_result(Unit *unit, const Atomic *atomic, LLVMValueRef truth) {
  return LLVMBuildZExtOrBitCast(unit->builder, truth, LLVMTypeOf(atomic->call), "");
}

static LLVMValueRef bits_of(Unit *unit, LLVMValueRef value) {
  unsigned width = (unsigned)LLVMSizeOfTypeInBits(unit->layout, LLVMTypeOf(value));
  return LLVMBuildBitCast(unit->builder, value, LLVMIntTypeInContext(unit->llvm, width), "");
}

// C11's form compares bits, and leaves what it found in *expected. On success that is what
// *expected already holds, so the store needs no branch.
static LLVMValueRef build_compare_exchange(Unit *unit, const Atomic *atomic) {
  LLVMBuilderRef b = unit->builder;
  LLVMValueRef expected = LLVMGetOperand(atomic->call, 1);
  LLVMValueRef desired = bits_of(unit, LLVMGetOperand(atomic->call, 2));
  LLVMValueRef pair =
      build_compare(unit, atomic, LLVMBuildLoad2(b, LLVMTypeOf(desired), expected, ""), desired);
  LLVMBuildStore(b, LLVMBuildExtractValue(b, pair, 0, ""), expected);
  return as_result(unit, atomic, LLVMBuildExtractValue(b, pair, 1, ""));
}

static LLVMValueRef build_old_compare(Unit *unit, const Atomic *atomic) {
  LLVMValueRef expected = bits_of(unit, LLVMGetOperand(atomic->call, 1));
  LLVMValueRef pair =
      build_compare(unit, atomic, expected, bits_of(unit, LLVMGetOperand(atomic->call, 2)));
  return LLVMBuildBitCast(unit->builder, LLVMBuildExtractValue(unit->builder, pair, 0, ""),
                          LLVMTypeOf(atomic->call), "");
}

static LLVMValueRef rewrite(Unit *unit, LLVMValueRef call, const Callee *callee) {
  LLVMBuilderRef b = unit->builder;
  Atomic atomic = describe(unit, call, callee);
  LLVMTypeRef type = LLVMTypeOf(call);
  switch (callee->atomic) {
  case ATOMIC_LOAD:
    return make_atomic(&atomic, LLVMBuildLoad2(b, type, atomic.address, ""),
                       LLVMAtomicOrderingAcquire);
  case ATOMIC_STORE:
    return build_store(unit, &atomic, LLVMGetOperand(call, 1));
  case ATOMIC_INIT:
    return LLVMBuildStore(b, LLVMGetOperand(call, 1), atomic.address);
  case ATOMIC_COMPARE:
    return callee->form == FORM_ATOMIC ? build_compare_exchange(unit, &atomic)
                                       : build_old_compare(unit, &atomic);
  case ATOMIC_FLAG_CLEAR:
    return build_store(unit, &atomic, const_integer(unit->i32, 0));
  case ATOMIC_FLAG_SET: {
    LLVMValueRef old =
        build_update(unit, &atomic, LLVMAtomicRMWBinOpXchg, const_integer(unit->i32, 1));
    return as_result(unit, &atomic, LLVMBuildIsNotNull(b, old, ""));
  }
  default:
    return build_update(unit, &atomic, callee->update,
                        callee->parameter_count > 1 ? LLVMGetOperand(call, 1)
                                                    : const_integer(type, 1));
  }
}

static bool is_atomic(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->form == FORM_ATOMIC || callee->form == FORM_OLD_ATOMIC;
}

static PassStatus run(Unit *unit) { return rewrite_builtin_calls(unit, is_atomic, rewrite); }

const Pass atomic_builtins_pass = {
    .name = "atomic-builtins", .keeps = ASPECT_BLOCKS, .on_module = run};
