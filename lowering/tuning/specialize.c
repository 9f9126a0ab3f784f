#include "analysis/kernel_modes.h"
#include "lowering/tuning/passes.h"

#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "analysis/cfg.h"
#include "analysis/constants.h"
#include "analysis/specialization.h"
#include "lowering/build/dead_code.h"
#include "lowering/build/edit.h"
#include "lowering/build/prune.h"
#include "utils/llvm/extras.h"
#include "utils/llvm/folding.h"

static void require_group_size(Unit *unit, LLVMValueRef kernel, const uint32_t *size) {
  if (!state_size(unit, kernel, GROUP_SIZE, size))
    unit_error(unit, kernel, "--work-group-size=%s is not the kernel's reqd_work_group_size",
               unit->options->work_group_size);
}

// A builtin that has become a constant has no effect, whatever its declaration leaves open.
static void fold_instruction(Unit *unit, const Constants *constants, LLVMValueRef instruction) {
  LLVMValueRef value = constant_value(constants, instruction);
  if (!value && LLVMIsASelectInst(instruction)) {
    LLVMValueRef condition = LLVMGetOperand(instruction, 0);
    if (LLVMIsAConstantInt(condition))
      value = LLVMGetOperand(instruction, LLVMIsNull(condition) ? 2 : 1);
  }
  if (!value)
    return;
  LLVMReplaceAllUsesWith(instruction, value);
  if (LLVMIsACallInst(instruction) && is_builtin(callee_of_call(unit, instruction)))
    LLVMInstructionEraseFromParent(instruction);
}

static void fold_values(Unit *unit, const Constants *constants, LLVMValueRef function) {
  for (unsigned i = 0, count = LLVMCountParams(function); i < count; i++) {
    LLVMValueRef parameter = LLVMGetParam(function, i);
    if (constant_value(constants, parameter))
      LLVMReplaceAllUsesWith(parameter, constant_value(constants, parameter));
  }
  const Cfg *cfg = cfg_of(unit, function);
  for (uint32_t block = 0; block < cfg->count; block++)
    each_instruction_safe(instruction, cfg->blocks[block])
      fold_instruction(unit, constants, instruction);
}

static void drop_dead_paths(Unit *unit, LLVMValueRef function) {
  each_block(block, function)
    llvm_fold_terminator(block);
  analysis_invalidate(unit, function, ASPECT_NONE);
  delete_unreachable_blocks(unit, function);
  delete_dead_code(unit, function);
}

static PassStatus specialize(Unit *unit) {
  if (!unit->options->specialize.count && !unit->options->work_group_size)
    return PASS_UNCHANGED;
  Specialization fixed = read_specialization(unit, &unit->scratch);
  Values functions = {0};
  vec_each(function, &call_tree_of(unit)->functions)
    vec_push(&unit->scratch, &functions, *function);
  vec_each(function, &functions) {
    if (is_kernel(*function) && *fixed.group_size && !unit->error)
      require_group_size(unit, *function, fixed.group_size);
    llvm_promote_allocas(*function); // where unoptimised code keeps its values
  }
  if (unit->error)
    return PASS_FAILED;
  analysis_invalidate(unit, NULL, ASPECT_BLOCKS);
  const Constants *constants = constants_of(unit);
  vec_each(function, &functions)
    fold_values(unit, constants, *function);
  vec_each(function, &functions)
    drop_dead_paths(unit, *function);
  analysis_invalidate(unit, NULL, ASPECT_NONE);
  delete_unreached_globals(unit);
  return PASS_CHANGED;
}

const Pass specialize_pass = {.name = "specialize", .on_module = specialize};
