#include "lowering/legalize/traps/traps.h"

#include "analysis/builtin_operands.h"
#include "analysis/call_tree.h"
#include "analysis/convergence.h"
#include "analysis/traps.h"
#include "lowering/build/prune.h"
#include "lowering/groups/work_group.h"

// Vulkan's sub-group operations, and OpenCL's non-uniform ones, take those work-items that come.
static bool needs_whole_sub_group(const Unit *unit, const Callee *callee) {
  return unit->target.uniform_groups &&
         (is_barrier(callee) || combiner_for(callee->op) || callee->op == SpvOpGroupBroadcast);
}

static bool needs_everyone(Unit *unit, LLVMValueRef call) {
  const Callee *callee = callee_of_call(unit, call);
  if (!callee->is_convergent || !LLVMGetNumArgOperands(call))
    return false;
  SpvScope scope = execution_scope(call, callee);
  return scope == SpvScopeSubgroup ? needs_whole_sub_group(unit, callee)
                                   : scope != SpvScopeInvocation;
}

// A work-group's collectives and copies have become barriers by now.
static Pauses pauses_in(Unit *unit, LLVMValueRef kernel) {
  Pauses pauses = {0};
  each_block(block, kernel)
    each_instruction(call, block) {
      if (!LLVMIsACallInst(call) || !needs_everyone(unit, call))
        continue;
      pauses.first = pauses.first ? pauses.first : call;
      const Callee *callee = callee_of_call(unit, call);
      SpvScope scope = execution_scope(call, callee);
      if (scope == SpvScopeSubgroup)
        vec_push(&unit->scratch, &pauses.sub_group_operations, call);
      else if (scope == SpvScopeWorkgroup && is_barrier(callee))
        vec_push(&unit->scratch, &pauses.barriers, call);
      else
        unit_error(unit, call,
                   "this use of %s is not supported in a kernel that may trap: it would wait for "
                   "a work-item that has stopped",
                   callee->name);
    }
  return pauses;
}

static void forget_and_prune(Unit *unit) {
  analysis_invalidate(unit, NULL, ASPECT_NONE);
  delete_unreached_globals(unit);
}

static PassStatus lower_traps(Unit *unit) {
  Values traps = trap_declarations(unit);
  if (!traps.count)
    return PASS_UNCHANGED;
  Map trapping = with_callers(&unit->scratch, traps);
  Map waiting = functions_reaching(unit, needs_everyone);
  Values kernels = kernels_of(&unit->scratch, unit->module), both = {0};
  vec_each(kernel, &kernels)
    if (map_get_number(&trapping, *kernel) && map_get_number(&waiting, *kernel))
      vec_push(&unit->scratch, &both, *kernel);
  vec_each(kernel, &both)
    if (!inline_callees(unit, *kernel, &waiting)) {
      unit_error(unit, *kernel,
                 "a kernel that may trap is not supported when the calls that lead to its "
                 "barriers are recursive, or come to more than %d instructions",
                 MOST_INLINED);
      return PASS_FAILED;
    }
  forget_and_prune(unit);
  unwind_traps(unit, traps);
  forget_and_prune(unit);
  vec_each(kernel, &both) {
    Pauses pauses = pauses_in(unit, *kernel);
    if (pauses.first && !unit->error)
      run_in_rounds(unit, *kernel, &pauses);
  }
  return PASS_CHANGED;
}

const Pass traps_pass = {.name = "traps", .on_module = lower_traps};
