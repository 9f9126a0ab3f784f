// The execution modes of SPV_KHR_float_controls, for each floating-point type in the module.
// Without them a driver may assume that there are no NaNs, infinities or signed zeros, may round
// towards zero, and may treat subnormal numbers either way.
#include "emit/vulkan/vulkan.h"

enum { WIDTHS = 3 };

static bool has_type(Emitter *e, unsigned index) {
  LLVMContextRef llvm = e->unit->llvm;
  const LLVMTypeRef types[WIDTHS] = {LLVMHalfTypeInContext(llvm), LLVMFloatTypeInContext(llvm),
                                     LLVMDoubleTypeInContext(llvm)};
  return map_get_number(&e->type_ids, pointee_for(e->types, types[index], NULL));
}

static bool use_feature(Emitter *e, Feature feature) {
  bool has = target_has(&e->unit->target, feature);
  if (has)
    require_device_feature(&e->module, feature);
  return has;
}

void add_float_controls(Emitter *e, LLVMValueRef kernel) {
  const SprigOptions *options = e->unit->options;
  if (options->denorm_preserve & options->denorm_flush)
    refuse(e, "--denorm-preserve and --denorm-flush-to-zero name the same width");
  for (unsigned i = 0; i < WIDTHS; i++) {
    if (!has_type(e, i))
      continue;
    Operands width = OPERANDS(16U << i);
    if (use_feature(e, FEATURE_SPECIAL_FLOATS16 + i))
      add_execution_mode(e, kernel, SpvExecutionModeSignedZeroInfNanPreserve, width);
    if (use_feature(e, FEATURE_NEAREST16 + i))
      add_execution_mode(e, kernel, SpvExecutionModeRoundingModeRTE, width);
    if (options->denorm_preserve >> i & 1)
      add_execution_mode(e, kernel, SpvExecutionModeDenormPreserve, width);
    if (options->denorm_flush >> i & 1)
      add_execution_mode(e, kernel, SpvExecutionModeDenormFlushToZero, width);
  }
}
