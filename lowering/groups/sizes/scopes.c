// An emulated sub-group may span several of the device's, so the memory that it shares has to be
// ordered in the whole work-group. This pass does that for barriers. Emission does it for LLVM's
// atomics and fences in any Vulkan module.
#include "analysis/builtin_operands.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/calls.h"
#include "lowering/build/edit.h"
#include "lowering/groups/passes.h"

static bool is_barrier_instruction(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->op == SpvOpMemoryBarrier || callee->op == SpvOpControlBarrier;
}

static LLVMValueRef widen_scope(Unit *unit, LLVMValueRef call, const Callee *callee) {
  if (barrier_of(call, callee).memory != SpvScopeSubgroup)
    return NULL;
  Values arguments = arguments_of(unit, call);
  arguments.items[callee->first_value] = const_integer(unit->i32, SpvScopeWorkgroup);
  return build_call_like(unit, call, LLVMGetCalledValue(call), arguments);
}

static PassStatus widen_scopes(Unit *unit) {
  return unit->records.has_spanning_sub_groups
             ? rewrite_builtin_calls(unit, is_barrier_instruction, widen_scope)
             : PASS_UNCHANGED;
}

const Pass sub_group_scopes_pass = {.name = "sub-group-scopes", .on_module = widen_scopes};
