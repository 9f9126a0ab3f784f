// Tells an OpenCL driver which liberties it may take with each floating-point operation.
#include "analysis/precision.h"
#include "emit/opencl/opencl.h"

#include <spirv/unified1/OpenCL.std.h>

static void decorate_fast_math(Emitter *e, Id id, LLVMFastMathFlags flags) {
  uint32_t mode =
      fast_math_mode(flags) | (flags == LLVMFastMathAll ? SpvFPFastMathModeFastMask : 0);
  if (mode)
    module_decorate(&e->module, id, SpvDecorationFPFastMathMode, OPERANDS(mode));
}

// A float's quotient or square root is correctly rounded only if the host passes a build option
// (OpenCL SPIR-V Environment, "Relative Error as ULPs"). An OpString tells the host so; drivers
// ignore it. docs/builtins.md has its form.
static void request_correct_rounding(Emitter *e, LLVMValueRef instruction) {
  if (is_single(instruction) && !may_be_approximate(instruction) &&
      !may_be_inexact(e->unit, instruction))
    module_string(&e->module, "build_option:-cl-fp32-correctly-rounded-divide-sqrt");
}

void control_kernel_instruction(Emitter *e, LLVMValueRef instruction, Id id, SpvOp op,
                                uint32_t extended) {
  bool is_arithmetic = (op == SpvOpFAdd || op == SpvOpFSub || op == SpvOpFMul || op == SpvOpFDiv) &&
                       LLVMIsABinaryOperator(instruction);
  if (is_arithmetic)
    decorate_fast_math(e, id, LLVMGetFastMathFlags(instruction));
  if (is_arithmetic ? op == SpvOpFDiv : op == SpvOpExtInst && extended == OpenCLstd_Sqrt)
    request_correct_rounding(e, instruction);
}
