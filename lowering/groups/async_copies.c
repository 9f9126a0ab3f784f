// An asynchronous copy is done at the call, each work-item copying some of the elements. Waiting
// for it is then a barrier, and its event means nothing (OpenCL C, "Async Copies").
#include "analysis/builtin_operands.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/flow.h"
#include "lowering/build/values.h"
#include "lowering/groups/passes.h"
#include "lowering/groups/work_group.h"
#include "utils/llvm/extras.h"

enum { TARGET, SOURCE, COUNT, STRIDE };

static bool is_copy_or_wait(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->op == SpvOpGroupAsyncCopy || callee->op == SpvOpGroupWaitEvents;
}

// The stride applies to the side that is not in local memory.
static Place element_of(Unit *unit, LLVMValueRef pointer, LLVMTypeRef type, LLVMValueRef index,
                        LLVMValueRef stride) {
  if (stride && space_of(pointer) != SPACE_LOCAL)
    index = build_op(unit, LLVMMul,
                     build_resize(unit, index, width_of(unit, LLVMTypeOf(stride)), false), stride);
  return (Place){llvm_build_gep(unit->builder, type, pointer, ARGUMENTS(index)),
                 LLVMABIAlignmentOfType(unit->layout, type), false};
}

// The type of the elements, or NULL if the call is not a copy. `first` is the target's position.
static LLVMTypeRef element_type(LLVMValueRef call, const Callee *callee, unsigned first) {
  unsigned event = callee->parameter_count - 1;
  if (callee->parameter_count <= first + STRIDE ||
      LLVMTypeOf(call) != LLVMTypeOf(operand(call, event)))
    return NULL;
  for (unsigned i = first; i < event; i++)
    if (!(i < first + COUNT ? is_pointer : is_integer)(LLVMTypeOf(operand(call, i))))
      return NULL;
  LLVMTypeRef type = callee->parameters[first].pointee;
  return type && lanes_of(type) == 3 ? LLVMVectorType(scalar_of(type), 4) : type;
}

// A work-item that has trapped copies nothing.
static LLVMValueRef count_survivors(Unit *unit, SpvGroupOperation operation) {
  static const Combiner sum = {.op = SpvOpGroupIAdd, .opcode = LLVMAdd};
  return build_work_group_scan(unit, &sum, operation, const_integer(unit->i32, 1));
}

static LLVMValueRef build_copy(Unit *unit, LLVMValueRef call, const Callee *callee,
                               unsigned first) {
  LLVMTypeRef type = element_type(call, callee, first);
  if (!type) {
    unit_error(unit, call, "the name and arguments of %s do not say what to copy", callee->name);
    return NULL;
  }
  unsigned event = callee->parameter_count - 1;
  LLVMValueRef stride = event > first + STRIDE ? operand(call, first + STRIDE) : NULL;
  LLVMValueRef count = build_resize(unit, operand(call, first + COUNT), 32, false);
  bool may_trap = module_may_trap(unit);
  LLVMValueRef start =
      may_trap ? count_survivors(unit, SpvGroupOperationExclusiveScan) : build_local_index(unit);
  LLVMValueRef step = may_trap ? count_survivors(unit, SpvGroupOperationReduce)
                               : build_group_size(unit, DIMENSIONS);

  Loop loop = open_loop(unit, call);
  LLVMValueRef index = loop_variable(unit, &loop, start);
  loop_while(unit, &loop, build_icmp(unit, LLVMIntULT, index, count));
  LLVMValueRef value =
      build_load(unit, type, element_of(unit, operand(call, first + SOURCE), type, index, stride));
  build_store(unit, value, element_of(unit, operand(call, first + TARGET), type, index, stride));
  loop_carry(unit, index, build_op(unit, LLVMAdd, index, step));
  close_loop(unit, &loop);
  return operand(call, event);
}

static LLVMValueRef rewrite(Unit *unit, LLVMValueRef call, const Callee *callee) {
  if (execution_scope(call, callee) != SpvScopeWorkgroup)
    return NULL;
  if (callee->op == SpvOpGroupAsyncCopy)
    return build_copy(unit, call, callee, callee->first_value);
  if (!is_void(LLVMTypeOf(call)))
    return NULL;
  build_group_barrier(unit, SpvMemorySemanticsWorkgroupMemoryMask |
                                SpvMemorySemanticsCrossWorkgroupMemoryMask);
  return call;
}

static PassStatus run(Unit *unit) {
  return has_work_group_instructions(unit) ? PASS_UNCHANGED
                                           : rewrite_builtin_calls(unit, is_copy_or_wait, rewrite);
}

const Pass async_copies_pass = {.name = "async-copies", .on_module = run};
