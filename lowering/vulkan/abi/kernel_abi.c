// A Vulkan entry point has no parameters. This pass gives each kernel an entry that fetches them.
//
// It runs before legalisation, so that arguments are laid out with the types that the host knows.
// Buffers are left as external globals of no particular type, for the pointers pass to refine.
#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "analysis/kernel_info.h"
#include "analysis/kernel_modes.h"
#include "lowering/build/calls.h"
#include "lowering/build/edit.h"
#include "lowering/vulkan/abi/abi.h"
#include "lowering/vulkan/passes.h"
#include "utils/llvm/extras.h"

// Leaves `values` alone if the kernel does not state the size.
static void take_size(Unit *unit, LLVMValueRef kernel, const KernelSize *size, uint32_t *values) {
  check_required_size(unit, kernel, size);
  memcpy(values, size->values, size->count * sizeof *values);
}

static KernelInterface describe_kernel(Unit *unit, LLVMValueRef function) {
  const char *name = name_of(function);
  KernelInterface kernel = {.name = arena_text(&unit->arena, name, strlen(name))};
  if (!*name)
    unit_error(unit, function, "a kernel needs a name");
  KernelModes modes = kernel_modes_of(unit, function);
  take_size(unit, function, &modes.sizes[GROUP_SIZE], kernel.required_size);
  take_size(unit, function, &modes.sizes[SUB_GROUP_SIZE], &kernel.required_sub_group_size);
  kernel.hints = kernel_hints(unit, function);
  return kernel;
}

static bool has_decoration(Unit *unit, LLVMValueRef variable, SpvDecoration decoration) {
  Values nodes = metadata_of(&unit->scratch, variable, "spirv.Decorations");
  vec_each(node, &nodes) {
    Values words = metadata_operands(&unit->scratch, *node);
    if (words.count && words.items[0] == LLVMConstInt(unit->i32, decoration, false))
      return true;
  }
  return false;
}

// Sprig gives out every descriptor and block itself, so the input may not bring its own.
static void refuse_shader_variables(Unit *unit) {
  each_global(variable, unit->module) {
    if (space_of(variable) > SPACE_PRIVATE)
      unit_error(unit, variable, "a variable cannot be in address space %u; pass it as an argument",
                 space_of(variable));
    else if (has_decoration(unit, variable, SpvDecorationBinding) ||
             has_decoration(unit, variable, SpvDecorationDescriptorSet))
      unit_error(unit, variable,
                 "a variable cannot choose its DescriptorSet or Binding; pass it as an argument");
  }
}

static void make_ordinary_function(Unit *unit, LLVMValueRef function) {
  LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
  LLVMSetLinkage(function, LLVMInternalLinkage);
  Values calls = calls_of(unit, function);
  vec_each(call, &calls)
    LLVMSetInstructionCallConv(*call, LLVMSPIRFUNCCallConv);
}

static LLVMTypeRef entry_type(const Unit *unit) {
  return LLVMFunctionType(LLVMVoidTypeInContext(unit->llvm), NULL, 0, false);
}

static void move_to_entry(Abi *abi, KernelInterface *kernel, LLVMValueRef function) {
  Unit *unit = abi->unit;
  LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
  while (LLVMIsAAllocaInst(first) && LLVMIsAConstant(LLVMGetOperand(first, 0)))
    first = LLVMGetNextInstruction(first);
  LLVMPositionBuilderBefore(unit->builder, first);
  Values arguments = build_arguments(abi, kernel, function);
  if (unit->error)
    return;
  move_to_new_signature(unit, function, entry_type(unit));
  for (uint32_t i = 0; i < arguments.count; i++)
    LLVMReplaceAllUsesWith(LLVMGetParam(function, i), arguments.items[i]);
  LLVMDeleteFunction(function);
}

// For a kernel that returns a value or has its address taken, which an entry point may not.
static void wrap_in_entry(Abi *abi, KernelInterface *kernel, LLVMValueRef function) {
  Unit *unit = abi->unit;
  LLVMValueRef entry = LLVMAddFunction(unit->module, "", entry_type(unit));
  LLVMSetFunctionCallConv(entry, LLVMSPIRKERNELCallConv);
  open_body(unit, entry);
  Values arguments = build_arguments(abi, kernel, function);
  if (unit->error)
    return;
  llvm_take_name(entry, function);
  build_direct_call(unit, function, arguments);
  LLVMBuildRetVoid(unit->builder);
  make_ordinary_function(unit, function);
}

static Values find_kernels(Unit *unit) {
  Values kernels = {0};
  each_function(function, unit->module) {
    if (LLVMIsDeclaration(function) || !is_kernel(function))
      continue;
    if (is_chosen_kernel(unit, function))
      vec_push(&unit->scratch, &kernels, function);
    else
      make_ordinary_function(unit, function);
  }
  const SprigOptions *options = unit->options;
  if (!kernels.count)
    unit_error(unit, NULL, "the module has no kernel, and Vulkan cannot link functions");
  if (kernels.count > 1 && options->entry_name)
    unit_error(unit, NULL, "--entry-name needs --kernel to choose one of the %u kernels",
               kernels.count);
  return kernels;
}

// Sprig's specialization ids come after those that the module uses.
static uint32_t first_free_spec_id(Unit *unit) {
  uint32_t first = unit->options->first_spec_id;
  each_function(function, unit->module) {
    if (callee_of(unit, function)->op != SpvOpSpecConstant)
      continue;
    Values calls = calls_of(unit, function);
    vec_each(call, &calls) {
      LLVMValueRef id = LLVMIsAConstantInt(LLVMGetOperand(*call, 0));
      if (id && LLVMConstIntGetZExtValue(id) >= first && LLVMConstIntGetZExtValue(id) < INT32_MAX)
        first = (uint32_t)LLVMConstIntGetZExtValue(id) + 1;
    }
  }
  return first;
}

static PassStatus lower_kernel_abi(Unit *unit) {
  if (unit->options->physical_storage_buffers && unit->size_type != unit->i64)
    unit_error(unit, NULL, "--physical-storage-buffers needs a module with 64-bit pointers");
  refuse_shader_variables(unit);
  Values kernels = find_kernels(unit);
  vec_each(function, &kernels)
    add_kernel(unit, describe_kernel(unit, *function));
  choose_group_size(unit, first_free_spec_id(unit));

  Abi abi = {.unit = unit};
  survey_image_builtins(&abi);
  lower_work_item_functions(&abi);
  for (uint32_t i = 0; i < kernels.count && !unit->error; i++) {
    LLVMValueRef function = kernels.items[i];
    bool wraps =
        LLVMGetFirstUse(function) || !is_void(LLVMGetReturnType(LLVMGlobalGetValueType(function)));
    (wraps ? wrap_in_entry : move_to_entry)(&abi, &unit->records.interface.kernels.items[i],
                                            function);
  }
  return PASS_CHANGED;
}

const Pass kernel_abi_pass = {.name = "kernel-abi", .on_module = lower_kernel_abi};
