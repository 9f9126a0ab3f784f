// The entry point behind every way in: lower, then emit.
#include "plugin/pipeline.h"
#include "plugin/result.h"

static void translate(Unit *unit, SprigResult *result, const void *detail) {
  (void)detail;
  (void)result;
  if (pipeline_lower(unit))
    unit_error(unit, NULL, "Sprig cannot emit SPIR-V yet");
}

SprigResult *sprig_translate(LLVMModuleRef module, const SprigOptions *options) {
  return result_of(module, options, translate, NULL);
}
