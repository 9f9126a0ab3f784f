#include "lowering/groups/work_group.h"

#include "lowering/build/calls.h"
#include "lowering/build/flow.h"
#include "lowering/build/values.h"
#include "lowering/build/variables.h"
#include "utils/llvm/extras.h"

#include <math.h>

// The size of a group is not known here, so a larger one uses these slots in several rounds.
enum { SLOTS = 256 };

// OpenCL has the builtin only from version 2.0 on.
LLVMValueRef build_local_index(Unit *unit) {
  if (unit->target.api == API_VULKAN)
    return build_named_call(unit, "__spirv_BuiltInLocalInvocationIndex", unit->i32, NULL, 0);
  LLVMValueRef index = const_integer(unit->i32, 0);
  for (unsigned i = DIMENSIONS; i--;) {
    LLVMValueRef axis = const_integer(unit->i32, i);
    LLVMValueRef size = build_named_call(unit, "__spirv_BuiltInWorkgroupSize", unit->i32, &axis, 1);
    index =
        build_op(unit, LLVMAdd, build_op(unit, LLVMMul, index, size),
                 build_named_call(unit, "__spirv_BuiltInLocalInvocationId", unit->i32, &axis, 1));
  }
  return index;
}

static LLVMValueRef multiply_extents(Unit *unit, const char *builtin, unsigned dimensions) {
  LLVMValueRef size = const_integer(unit->i32, 1);
  for (unsigned i = 0; i < dimensions; i++) {
    LLVMValueRef extent =
        build_named_call(unit, builtin, unit->i32, ARGUMENTS(const_integer(unit->i32, i)));
    size = i ? build_op(unit, LLVMMul, size, extent) : extent;
  }
  return size;
}

LLVMValueRef build_group_size(Unit *unit, unsigned dimensions) {
  return multiply_extents(unit, "__spirv_BuiltInWorkgroupSize", dimensions);
}

LLVMValueRef build_enqueued_group_size(Unit *unit) {
  return multiply_extents(unit, "__spirv_BuiltInEnqueuedWorkgroupSize", DIMENSIONS);
}

LLVMValueRef count_runs(Unit *unit, LLVMValueRef count, uint32_t length) {
  return build_op_by(unit, LLVMUDiv, build_op_by(unit, LLVMAdd, count, length - 1), length);
}

void build_group_barrier(Unit *unit, uint32_t storage) {
  build_work_group_barrier(unit, SpvScopeWorkgroup, storage);
}

// The function being defined. Its variables are allocas, which the promote pass removes.
typedef struct Helper {
  Unit *unit;
  LLVMValueRef function;
  LLVMTypeRef type; // of the values
  LLVMValueRef slots;
  LLVMValueRef present; // a bit for each slot, if work-items may trap
  const Combiner *combiner;
  SpvGroupOperation operation;
} Helper;

typedef struct While {
  LLVMBasicBlockRef test, end;
} While;

static LLVMValueRef get(const Helper *h, LLVMValueRef variable) {
  return LLVMBuildLoad2(h->unit->builder, LLVMGetAllocatedType(variable), variable, "");
}

static void set(const Helper *h, LLVMValueRef variable, LLVMValueRef value) {
  LLVMBuildStore(h->unit->builder, value, variable);
}

static LLVMValueRef add_variable(const Helper *h, LLVMValueRef initial) {
  LLVMValueRef variable = add_alloca(h->unit, h->function, LLVMTypeOf(initial));
  set(h, variable, initial);
  return variable;
}

static While begin_while_below(const Helper *h, LLVMValueRef variable, LLVMValueRef limit) {
  LLVMBasicBlockRef test = LLVMAppendBasicBlockInContext(h->unit->llvm, h->function, "");
  LLVMBuildBr(h->unit->builder, test);
  LLVMPositionBuilderAtEnd(h->unit->builder, test);
  return (While){test, begin_if(h->unit, build_icmp(h->unit, LLVMIntULT, get(h, variable), limit))};
}

static void end_while(const Helper *h, While loop) {
  LLVMBuildBr(h->unit->builder, loop.test);
  LLVMPositionBuilderAtEnd(h->unit->builder, loop.end);
}

static LLVMValueRef slot_at(const Helper *h, LLVMValueRef index) {
  return llvm_build_gep(h->unit->builder, h->type, h->slots,
                        ARGUMENTS(build_op_by(h->unit, LLVMAnd, index, SLOTS - 1)));
}

static LLVMValueRef read_slot(const Helper *h, LLVMValueRef index) {
  return LLVMBuildLoad2(h->unit->builder, h->type, slot_at(h, index), "");
}

// The first barrier waits for the work-items that are still reading the old values.
static void publish_if(const Helper *h, LLVMValueRef condition, LLVMValueRef index,
                       LLVMValueRef value) {
  build_group_barrier(h->unit, SpvMemorySemanticsWorkgroupMemoryMask);
  LLVMBasicBlockRef end = begin_if(h->unit, condition);
  set(h, slot_at(h, index), value);
  end_if(h->unit, end);
  build_group_barrier(h->unit, SpvMemorySemanticsWorkgroupMemoryMask);
}

LLVMValueRef const_identity(Unit *unit, const Combiner *combiner, LLVMTypeRef type) {
  static const double reals[] = {
      [IDENTITY_ONE] = 1, [IDENTITY_MAX] = INFINITY, [IDENTITY_MIN] = -INFINITY};
  Identity which = combiner->identity;
  if (is_float(scalar_of(type)))
    return const_real(type, reals[which]);
  if (which == IDENTITY_MIN)
    return const_smallest(unit, type, true);
  if (which == IDENTITY_MAX || which == IDENTITY_UNSIGNED_MAX)
    return const_largest(unit, type, which == IDENTITY_MAX);
  return const_integer(type, which == IDENTITY_ONE);
}

LLVMValueRef build_combination(Unit *unit, const Combiner *combiner, LLVMValueRef earlier,
                               LLVMValueRef value) {
  return combiner->intrinsic ? build_binary(unit, combiner->intrinsic, earlier, value)
                             : LLVMBuildBinOp(unit->builder, combiner->opcode, earlier, value, "");
}

// `value`, after `earlier` if that `exists`. The identity would not do: 0.0 + -0.0 is 0.0.
static LLVMValueRef combine_if(const Helper *h, LLVMValueRef exists, LLVMValueRef earlier,
                               LLVMValueRef value) {
  LLVMValueRef both = build_combination(h->unit, h->combiner, earlier, value);
  return build_select(h->unit, exists, both, value);
}

// Leaves in the first `count` slots the inclusive scan of their work-items' values, by doubling
// (Hillis and Steele). The other work-items only execute the barriers.
static void scan_slots(const Helper *h, LLVMValueRef slot, LLVMValueRef count, LLVMValueRef value) {
  Unit *unit = h->unit;
  LLVMValueRef has_slot = build_icmp(unit, LLVMIntULT, slot, count);
  LLVMValueRef sum = add_variable(h, value), reach = add_variable(h, const_integer(unit->i32, 1));
  publish_if(h, has_slot, slot, value);
  While loop = begin_while_below(h, reach, count);
  LLVMValueRef distance = get(h, reach);
  LLVMValueRef next =
      combine_if(h, build_icmp(unit, LLVMIntUGE, slot, distance),
                 read_slot(h, build_op(unit, LLVMSub, slot, distance)), get(h, sum));
  publish_if(h, has_slot, slot, next);
  set(h, sum, next);
  set(h, reach, build_op_by(unit, LLVMShl, distance, 1));
  end_while(h, loop);
}

// The first work-item whose value is left out.
static LLVMValueRef end_of_scan(const Helper *h, LLVMValueRef index, LLVMValueRef size) {
  return h->operation == SpvGroupOperationReduce
             ? size
             : build_op_by(h->unit, LLVMAdd, index, h->operation == SpvGroupOperationInclusiveScan);
}

// Every result is the combination of the values up to some work-item, in the order of their linear
// ids. Sub-groups are of no help, since Vulkan does not say how they divide that order.
static LLVMValueRef define_scan(const Helper *h) {
  Unit *unit = h->unit;
  LLVMValueRef index = build_local_index(unit), size = build_group_size(unit, DIMENSIONS);
  LLVMValueRef end = end_of_scan(h, index, size);
  LLVMValueRef result = add_variable(h, const_identity(unit, h->combiner, h->type));
  LLVMValueRef turn = add_variable(h, const_integer(unit->i32, 0));
  While loop = begin_while_below(h, turn, size);
  LLVMValueRef first = get(h, turn), next = build_op_by(unit, LLVMAdd, first, SLOTS);
  LLVMValueRef count = build_op(unit, LLVMSub, build_binary(unit, "llvm.umin", size, next), first);
  scan_slots(h, build_op(unit, LLVMSub, index, first), count, LLVMGetParam(h->function, 0));

  LLVMValueRef last = build_op_by(unit, LLVMSub, build_binary(unit, "llvm.umin", end, next), 1);
  LLVMValueRef so_far = get(h, result);
  LLVMValueRef extended =
      combine_if(h, build_icmp_to(unit, LLVMIntNE, first, 0), so_far, read_slot(h, last));
  set(h, result, build_select(unit, build_icmp(unit, LLVMIntULT, first, end), extended, so_far));
  set(h, turn, next);
  end_while(h, loop);
  return get(h, result);
}

static LLVMValueRef presence_word(const Helper *h, LLVMValueRef slot) {
  return llvm_build_gep(h->unit->builder, h->unit->i32, h->present,
                        ARGUMENTS(build_op_by(h->unit, LLVMLShr, slot, 5)));
}

static LLVMValueRef presence_bit(Unit *unit, LLVMValueRef slot) {
  return build_op(unit, LLVMShl, const_integer(unit->i32, 1), build_op_by(unit, LLVMAnd, slot, 31));
}

// Any work-item may be the only one left, so each of them clears every bit.
static void publish_presence(const Helper *h, LLVMValueRef slot) {
  Unit *unit = h->unit;
  build_group_barrier(unit, SpvMemorySemanticsWorkgroupMemoryMask);
  for (int first = 0; first < SLOTS; first += 32)
    LLVMSetOrdering(LLVMBuildStore(unit->builder, LLVMConstNull(unit->i32),
                                   presence_word(h, const_integer(unit->i32, first))),
                    LLVMAtomicOrderingMonotonic);
  build_group_barrier(unit, SpvMemorySemanticsWorkgroupMemoryMask);
  LLVMBasicBlockRef end = begin_if(h->unit, build_icmp_to(unit, LLVMIntULT, slot, SLOTS));
  set(h, slot_at(h, slot), LLVMGetParam(h->function, 0));
  LLVMBuildAtomicRMW(unit->builder, LLVMAtomicRMWBinOpOr, presence_word(h, slot),
                     presence_bit(unit, slot), LLVMAtomicOrderingMonotonic, false);
  end_if(h->unit, end);
  build_group_barrier(unit, SpvMemorySemanticsWorkgroupMemoryMask);
}

// A work-item that has trapped gives no value and does no share of the work. So here each of the
// others combines for itself the values that are present.
static LLVMValueRef define_scan_of_survivors(const Helper *h) {
  Unit *unit = h->unit;
  LLVMValueRef index = build_local_index(unit), size = build_group_size(unit, DIMENSIONS);
  LLVMValueRef end = end_of_scan(h, index, size), zero = LLVMConstNull(unit->i32);
  LLVMValueRef result = add_variable(h, const_identity(unit, h->combiner, h->type)),
               any = add_variable(h, zero);
  LLVMValueRef turn = add_variable(h, zero);
  While turns = begin_while_below(h, turn, size);
  LLVMValueRef first = get(h, turn), next = build_op_by(unit, LLVMAdd, first, SLOTS);
  publish_presence(h, build_op(unit, LLVMSub, index, first));

  LLVMValueRef other = add_variable(h, first);
  While others = begin_while_below(h, other, build_binary(unit, "llvm.umin", end, next));
  LLVMValueRef slot = build_op(unit, LLVMSub, get(h, other), first);
  LLVMValueRef word = LLVMBuildLoad2(unit->builder, unit->i32, presence_word(h, slot), "");
  LLVMValueRef bit = build_op(unit, LLVMAnd, word, presence_bit(unit, slot));
  LLVMBasicBlockRef done = begin_if(h->unit, build_icmp(unit, LLVMIntNE, bit, zero));
  LLVMValueRef has_any = build_icmp(unit, LLVMIntNE, get(h, any), zero), so_far = get(h, result);
  set(h, result, combine_if(h, has_any, so_far, read_slot(h, slot)));
  set(h, any, bit);
  end_if(h->unit, done);
  set(h, other, build_op_by(unit, LLVMAdd, get(h, other), 1));
  end_while(h, others);
  set(h, turn, next);
  end_while(h, turns);
  return get(h, result);
}

static LLVMValueRef define_broadcast(const Helper *h) {
  Unit *unit = h->unit;
  LLVMValueRef first = const_integer(unit->i32, 0);
  publish_if(h, build_icmp(unit, LLVMIntEQ, build_local_index(unit), LLVMGetParam(h->function, 1)),
             first, LLVMGetParam(h->function, 0));
  return read_slot(h, first);
}

LLVMValueRef local_array(Unit *unit, const char *name, LLVMTypeRef type, unsigned count) {
  LLVMValueRef array = LLVMGetNamedGlobal(unit->module, name);
  return array ? array
               : add_internal_variable(unit, LLVMArrayType2(type, count), SPACE_LOCAL, name, NULL);
}

// The collectives of one type share their slots.
static LLVMValueRef slots_for(Unit *unit, LLVMTypeRef type, unsigned count) {
  LLVMTypeRef array = LLVMArrayType2(type, count);
  const char *name =
      arena_printf(&unit->scratch, "sprig.slots %s", type_text(&unit->scratch, array));
  return local_array(unit, name, type, count);
}

static LLVMValueRef define_callee(Helper h, LLVMValueRef call, unsigned slots,
                                  LLVMValueRef (*define)(const Helper *)) {
  Unit *unit = h.unit;
  h.function = LLVMGetCalledValue(call);
  if (!LLVMIsDeclaration(h.function))
    return call;
  h.type = LLVMTypeOf(call);
  h.slots = slots_for(unit, h.type, slots);
  LLVMSetLinkage(h.function, LLVMInternalLinkage);
  open_body(unit, h.function);
  LLVMBuildRet(unit->builder, define(&h));
  build_before(unit, LLVMGetNextInstruction(call));
  return call;
}

LLVMValueRef build_work_group_scan(Unit *unit, const Combiner *combiner,
                                   SpvGroupOperation operation, LLVMValueRef value) {
  static const char *const operations[] = {"reduce", "inclusive", "exclusive"};
  const char *name = arena_printf(&unit->scratch, "sprig.%s.%s", operations[operation],
                                  grammar_by_value(&grammar_instructions, combiner->op)->name);
  LLVMValueRef call = build_named_call(unit, name, LLVMTypeOf(value), ARGUMENTS(value));
  Helper h = {unit, .combiner = combiner, .operation = operation};
  if (LLVMIsDeclaration(LLVMGetCalledValue(call)) && module_may_trap(unit))
    h.present = slots_for(unit, unit->i32, SLOTS / 32);
  return define_callee(h, call, SLOTS, h.present ? define_scan_of_survivors : define_scan);
}

LLVMValueRef build_work_group_broadcast(Unit *unit, LLVMValueRef value, LLVMValueRef source_index) {
  LLVMValueRef call =
      build_named_call(unit, "sprig.broadcast", LLVMTypeOf(value), ARGUMENTS(value, source_index));
  return define_callee((Helper){.unit = unit}, call, 1, define_broadcast);
}
