// Tells a Vulkan driver which liberties it may take with each floating-point operation. Left to
// itself it takes all (Vulkan, "Precision and Operation of SPIR-V Instructions").
#pragma once

#include "emit/emitter.h"

typedef struct FloatOperation {
  Id id;
  SpvOp op;
  uint32_t extended; // the GLSL.std.450 instruction, when `op` is OpExtInst
  int from, to;      // float_width_index of the first operand and of the result
  LLVMFastMathFlags flags;
} FloatOperation;

// Decorates a floating-point operation, and notes what it assumes of the device. Ignores any other.
void control_operation(Emitter *e, FloatOperation operation);
// The same for what `instruction` has become.
void control_shader_instruction(Emitter *e, LLVMValueRef instruction, Id id, SpvOp op,
                                uint32_t extended);

// Whether the module uses SPV_KHR_float_controls2.
bool has_float_controls2(const Target *target);
#define FLOAT_CONTROLS2 "SPV_KHR_float_controls2"
