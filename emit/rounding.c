#include "emit/rounding.h"

#include "analysis/precision.h"

// Every driver accepts an OpString, and none acts on this one. docs/builtins.md has its form.
void request_correct_rounding(Emitter *e, LLVMValueRef instruction) {
  if (e->unit->target.api == API_OPENCL && is_single(instruction) &&
      !may_be_approximate(instruction) && !may_be_inexact(e->unit, instruction))
    module_string(&e->module, "build_option:-cl-fp32-correctly-rounded-divide-sqrt");
}
