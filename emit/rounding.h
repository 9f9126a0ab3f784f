// On OpenCL a float's quotient or square root is correctly rounded only if the host passes a build
// option (OpenCL SPIR-V Environment, "Relative Error as ULPs").
#pragma once

#include "emit/emitter.h"

// Says so in the module, if this division or root has to be.
void request_correct_rounding(Emitter *e, LLVMValueRef instruction);
