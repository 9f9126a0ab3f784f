#include "plugin/promises.h"

#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "analysis/kernel_modes.h"
#include "analysis/needs.h"
#include "analysis/regions.h"
#include "analysis/traps.h"
#include "utils/llvm/extras.h"

static Form form_of(Unit *unit, LLVMValueRef instruction) {
  return LLVMIsACallInst(instruction) ? callee_of_call(unit, instruction)->form : FORM_FUNCTION;
}

static bool is_imported_global(Unit *unit, LLVMValueRef global) {
  if (LLVMIsAFunction(global))
    return !LLVMHasPersonalityFn(global) && !LLVMGetNamedGlobal(unit->module, "llvm.global_ctors");
  return !builtin_variable_of(global);
}

static bool passes_builtin_values(Unit *unit, LLVMValueRef instruction) {
  const Callee *callee = LLVMIsACallInst(instruction) ? callee_of_call(unit, instruction) : NULL;
  return !callee || callee->form != FORM_INSTRUCTION || !callee->passes_in_memory;
}

const Promise import_promise = {
    "no constructor, personality or builtin variable is left, and instructions take values",
    .holds_for_global = is_imported_global, .holds_for_instruction = passes_builtin_values};

static bool has_fixed_size(Unit *unit, LLVMValueRef global) {
  return !unit->options->work_group_size || !LLVMIsAFunction(global) || !is_kernel(global) ||
         kernel_modes_of(unit, global).sizes[GROUP_SIZE].count;
}

const Promise specialize_promise = {"a work-group size that the options fix is every kernel's own",
                                    .holds_for_global = has_fixed_size};

static bool is_plain_entry_point(Unit *unit, LLVMValueRef global) {
  if (!LLVMIsAFunction(global) || !is_kernel(global))
    return true;
  each_use(use, global)
    if (LLVMIsACallInst(LLVMGetUser(use)) && LLVMGetCalledValue(LLVMGetUser(use)) == global)
      return false;
  return unit->target.physical || !LLVMCountParams(global);
}

const Promise kernels_promise = {
    "nothing calls a kernel, and a shader's kernels take no parameters",
    .holds_for_global = is_plain_entry_point};

static bool is_expanded_builtin(Unit *unit, LLVMValueRef instruction) {
  Form form = form_of(unit, instruction);
  if (unit->target.api == API_VULKAN)
    return form != FORM_EXTENDED && form != FORM_VECTOR_MEMORY && form != FORM_CONVERT;
  return form != FORM_ATOMIC && form != FORM_OLD_ATOMIC;
}

const Promise builtins_promise = {"each builtin that is left has an instruction on the target",
                                  .holds_for_instruction = is_expanded_builtin};

static bool is_possible_call(Unit *unit, LLVMValueRef instruction) {
  return !(instruction_needs(unit, instruction) & NEED_INDIRECT_CALLS) ||
         (unit->target.function_pointers &&
          target_allows(&unit->target, "SPV_INTEL_function_pointers"));
}

const Promise calls_promise = {
    "each call is one that the target can make, and no construct is left that must be refused",
    .met = NEED_REFUSAL | NEED_HINTS | NEED_MISMATCHED_CALLS | NEED_VARIADICS,
    .holds_for_instruction = is_possible_call};

const Promise operations_promise = {
    "each operation is one that the target has, though its type may not be",
    .met = NEED_ATOMICS | NEED_PLAIN_OPERATIONS | NEED_MATRIX_INTRINSICS | NEED_MASKED_INTRINSICS |
           NEED_LANE_INTRINSICS | NEED_REDUCTIONS | NEED_MEMORY_INTRINSICS | NEED_FLOAT_INTRINSICS |
           NEED_CONVERSIONS | NEED_INTEGER_INTRINSICS | NEED_BIT_INTRINSICS | NEED_DIVISION};

const Promise types_promise = {"each value has a type that SPIR-V has",
                               .met = ILLEGAL_TYPE | NEED_AGGREGATE_ACCESSES | NEED_BITCASTS |
                                      NEED_BOOLEANS | NEED_LONG_SWITCHES | NEED_ALLOCAS};

static bool is_device_address(LLVMValueRef pointer) { return space_of(pointer) == SPACE_GLOBAL; }

static bool is_addressable(Unit *unit, LLVMValueRef instruction) {
  if (unit->target.physical)
    return !(instruction_needs(unit, instruction) &
             (NEED_STORAGE | NEED_UNALIGNED_ACCESSES | NEED_CONSTANT_EXPRESSIONS));
  if (LLVMIsAPtrToIntInst(instruction))
    return is_device_address(LLVMGetOperand(instruction, 0));
  return !is_pointer(LLVMTypeOf(instruction)) || is_device_address(instruction) ||
         LLVMIsAAllocaInst(instruction) || LLVMIsAGetElementPtrInst(instruction);
}

const Promise memory_promise = {
    "memory has the target's layout; a shader's pointer is a variable, a path into one, or a "
    "device address",
    .holds_for_instruction = is_addressable};

const Promise widths_promise = {"the device computes with each integer's width",
                                .met = NEED_ODD_INTEGERS};

static bool is_structured(Unit *unit, LLVMValueRef global) {
  return !unit->target.structured || !LLVMIsAFunction(global) || has_regions(unit, global);
}

static bool goes_on(Unit *unit, LLVMValueRef instruction) {
  return form_of(unit, instruction) != FORM_INTRINSIC ||
         !is_trap(unit, LLVMGetCalledValue(instruction));
}

const Promise flow_promise = {"traps are ordinary flow, and a shader's flow is structured",
                              .holds_for_global = is_structured, .holds_for_instruction = goes_on};

static LLVMValueRef offender_in(Unit *unit, const Promise *promise, LLVMValueRef function) {
  each_block(block, function)
    each_instruction(instruction, block)
      if ((promise->met && instruction_needs(unit, instruction) & promise->met) ||
          (promise->holds_for_instruction && !promise->holds_for_instruction(unit, instruction)))
        return instruction;
  return NULL;
}

static LLVMValueRef find_offender(Unit *unit, const Promise *promise) {
  const CallTree *tree = call_tree_of(unit);
  vec_each(variable, &tree->variables)
    if (promise->holds_for_global && !promise->holds_for_global(unit, *variable))
      return *variable;
  vec_each(function, &tree->functions) {
    if (promise->holds_for_global && !promise->holds_for_global(unit, *function))
      return *function;
    LLVMValueRef offender = offender_in(unit, promise, *function);
    if (offender)
      return offender;
  }
  return NULL;
}

bool check_promise(Unit *unit, const char *phase, const Promise *promise) {
  LLVMValueRef offender = find_offender(unit, promise);
  return !offender || unit_error(unit, offender, "internal error: phase %s promises that %s", phase,
                                 promise->text);
}
