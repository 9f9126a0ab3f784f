#include "import/friendly/kernel_modes.h"

#include "spirv/grammar.h"

enum { KERNEL, MODE, FIRST_OPERAND }; // in an entry of the list

static uint32_t number_at(Values operands, unsigned index, uint32_t otherwise) {
  LLVMValueRef operand = index < operands.count ? operands.items[index] : NULL;
  return operand && LLVMIsAConstantInt(operand) ? (uint32_t)LLVMConstIntGetZExtValue(operand)
                                                : otherwise;
}

bool state_sizes(Unit *unit, LLVMValueRef kernel, const char *kind, const uint32_t *sizes,
                 unsigned count) {
  Values old = metadata_of(&unit->scratch, kernel, kind);
  LLVMMetadataRef operands[DIMENSIONS];
  for (unsigned i = 0; i < count; i++) {
    if (old.count && number_at(old, i, 1) != sizes[i])
      return false;
    operands[i] = LLVMValueAsMetadata(LLVMConstInt(unit->i32, sizes[i], false));
  }
  LLVMGlobalSetMetadata(kernel, LLVMGetMDKindIDInContext(unit->llvm, kind, strlen(kind)),
                        LLVMMDNodeInContext2(unit->llvm, operands, count));
  return true;
}

static void copy_sizes(Unit *unit, Values entry, const char *kind, unsigned count) {
  uint32_t sizes[DIMENSIONS];
  for (unsigned i = 0; i < count; i++)
    sizes[i] = number_at(entry, FIRST_OPERAND + i, 0);
  if (!state_sizes(unit, entry.items[KERNEL], kind, sizes, count))
    unit_error(unit, entry.items[KERNEL], "an execution mode contradicts its %s", kind);
}

// Whether a shader keeps the promise of an execution mode without having it.
static bool holds_on_vulkan(const Unit *unit, Values entry) {
  enum { FP_FAST_MATH_DEFAULT = 6028 }; // it only permits; older SPIRV-Headers lack it
  unsigned width_bit = number_at(entry, FIRST_OPERAND, 0) / 16; // as the denorm options have it
  switch (number_at(entry, MODE, SpvExecutionModeMax)) {
  case SpvExecutionModeLocalSizeHint:
  case SpvExecutionModeLocalSizeHintId:
  case SpvExecutionModeVecTypeHint:
  case SpvExecutionModeMaxWorkgroupSizeINTEL:
  case SpvExecutionModeContractionOff:
  case SpvExecutionModeSignedZeroInfNanPreserve:
  case SpvExecutionModeRoundingModeRTE:
  case FP_FAST_MATH_DEFAULT:
    return true;
  case SpvExecutionModeDenormPreserve:
    return unit->options->denorm_preserve & width_bit;
  case SpvExecutionModeDenormFlushToZero:
    return unit->options->denorm_flush & width_bit;
  default:
    return false;
  }
}

static void refuse_mode(Unit *unit, LLVMValueRef kernel, uint32_t mode) {
  const GrammarEntry *entry = grammar_by_value(&grammar_modes, mode);
  if (mode == SpvExecutionModeDenormPreserve || mode == SpvExecutionModeDenormFlushToZero)
    unit_error(unit, kernel, "on Vulkan the execution mode %s needs --denorm-%s for that width",
               entry->name, mode == SpvExecutionModeDenormPreserve ? "preserve" : "flush-to-zero");
  else
    unit_error(unit, kernel, "the execution mode %s is not supported on Vulkan",
               entry ? entry->name : arena_printf(&unit->scratch, "%u", mode));
}

static PassStatus read_kernel_modes(Unit *unit) {
  Values nodes = named_metadata(&unit->scratch, unit->module, "spirv.ExecutionMode");
  vec_each(node, &nodes) {
    Values entry = metadata_operands(&unit->scratch, *node);
    LLVMValueRef kernel = entry.count > MODE ? entry.items[KERNEL] : NULL;
    if (!kernel || !LLVMIsAFunction(kernel) || !is_kernel(kernel) || LLVMIsDeclaration(kernel))
      continue;
    uint32_t mode = number_at(entry, MODE, SpvExecutionModeMax);
    bool vulkan = unit->target.api == API_VULKAN; // OpenCL's emission copies the list itself
    if (mode == SpvExecutionModeLocalSize || (mode == SpvExecutionModeLocalSizeId && vulkan))
      copy_sizes(unit, entry, "reqd_work_group_size", DIMENSIONS);
    else if (mode == SpvExecutionModeSubgroupSize)
      copy_sizes(unit, entry, "intel_reqd_sub_group_size", 1);
    else if (vulkan && !holds_on_vulkan(unit, entry))
      refuse_mode(unit, kernel, mode);
  }
  return changed_if(nodes.count);
}

const Pass kernel_modes_pass = {.name = "kernel-modes",
                                .keeps = ASPECT_BLOCKS | ASPECT_SYMBOLS | ASPECT_NEEDS,
                                .on_module = read_kernel_modes};
