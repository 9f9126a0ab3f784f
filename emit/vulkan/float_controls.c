// The execution modes of SPV_KHR_float_controls, for each floating-point type in the module.
// Without them a driver may assume that there are no NaNs, infinities or signed zeros, may round
// towards zero, and may treat subnormal numbers either way.
#include "emit/vulkan/float_operations.h"
#include "emit/vulkan/vulkan.h"

enum { WIDTHS = 3 };

// 0 if the module does not have it.
static Id type_of_width(Emitter *e, unsigned index) {
  LLVMContextRef llvm = e->unit->llvm;
  const LLVMTypeRef types[WIDTHS] = {LLVMHalfTypeInContext(llvm), LLVMFloatTypeInContext(llvm),
                                     LLVMDoubleTypeInContext(llvm)};
  return (Id)map_get_number(&e->type_ids, pointee_for(e->types, types[index], NULL));
}

static bool use_feature(Emitter *e, Feature feature) {
  bool has = target_has(&e->unit->target, feature);
  if (has)
    require_device_feature(&e->module, feature);
  return has;
}

// In place of SignedZeroInfNanPreserve and NoContraction, which must not be used with it
// (SPV_KHR_float_controls2, "Universal Validation Rules"). Unlike them it covers every instruction.
static void make_strict_by_default(Emitter *e, LLVMValueRef kernel, Id type) {
  enum { FLOAT_CONTROLS2_CAPABILITY = 6029 };
  require_version(&e->module, 2, FLOAT_CONTROLS2);
  require_device_feature(&e->module, FEATURE_FLOAT_CONTROLS2);
  require_capability(&e->module, (SpvCapability)FLOAT_CONTROLS2_CAPABILITY);
  module_add(&e->module, SECTION_MODES, SpvOpExecutionModeId,
             OPERANDS(function_id(e, kernel), MODE_FAST_MATH_DEFAULT, type, word_id(e, 0)));
}

void add_float_controls(Emitter *e, LLVMValueRef kernel) {
  const Target *target = &e->unit->target;
  if (target->denorm_preserve & target->denorm_flush)
    refuse(e, "--denorm-preserve and --denorm-flush-to-zero name the same width");
  for (unsigned i = 0; i < WIDTHS; i++) {
    Id type = type_of_width(e, i);
    if (!type)
      continue;
    Operands width = OPERANDS(16U << i);
    bool keeps_special_values = use_feature(e, FEATURE_SPECIAL_FLOATS16 + i);
    if (has_float_controls2(&e->unit->target))
      make_strict_by_default(e, kernel, type);
    else if (keeps_special_values)
      add_execution_mode(e, kernel, SpvExecutionModeSignedZeroInfNanPreserve, width);
    if (use_feature(e, FEATURE_NEAREST16 + i))
      add_execution_mode(e, kernel, SpvExecutionModeRoundingModeRTE, width);
    if (target->denorm_preserve >> i & 1)
      add_execution_mode(e, kernel, SpvExecutionModeDenormPreserve, width);
    if (target->denorm_flush >> i & 1)
      add_execution_mode(e, kernel, SpvExecutionModeDenormFlushToZero, width);
  }
}
