#include "lowering/tuning/passes.h"

#include "analysis/builtin_operands.h"
#include "analysis/uniformity/uniformity.h"

// OpenCL C, "Synchronization Functions": every work-item of the group must execute a barrier.
static bool is_missed(Unit *unit, LLVMValueRef call, Variance variance) {
  const Callee *callee = callee_of_call(unit, call);
  if (!is_barrier(callee))
    return false;
  return variance == VARIES || execution_scope(call, callee) != SpvScopeSubgroup;
}

static const char *branch_name(Unit *unit, LLVMValueRef branch) {
  Arena *scratch = &unit->scratch;
  SourcePosition position = source_position(scratch, branch);
  if (position.file)
    return arena_printf(scratch, "at %s:%u", position.file, position.line);
  return arena_printf(
      scratch, "that ends block %s of '%s'",
      operand_text(scratch, LLVMBasicBlockAsValue(LLVMGetInstructionParent(branch))),
      name_of(function_of(branch)));
}

// Once for each branch, at the first barrier that it decides.
static void check_function(Unit *unit, LLVMValueRef function, Map *blamed) {
  const FunctionUniformity *uniformity = uniformity_of(unit, function);
  const Cfg *cfg = uniformity ? cfg_of(unit, function) : NULL;
  for (uint32_t block = 0; cfg && block < cfg->count; block++) {
    Divergence divergence = uniformity->blocks[block];
    if (divergence.variance)
      each_instruction(call, cfg->blocks[block])
        if (LLVMIsACallInst(call) && is_missed(unit, call, divergence.variance) &&
            !map_entry(&unit->scratch, blamed, (uintptr_t)divergence.branch)->number++)
          unit_warn(unit, call,
                    "only some work-items may reach this barrier: the branch %s can differ "
                    "between them",
                    branch_name(unit, divergence.branch));
  }
}

static PassStatus check_barriers(Unit *unit) {
  Map blamed = {0};
  if (unit->options->warn_barriers)
    each_function(function, unit->module)
      check_function(unit, function, &blamed);
  return PASS_UNCHANGED;
}

const Pass check_barriers_pass = {.name = "check-barriers", .on_module = check_barriers};
