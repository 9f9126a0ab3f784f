// The integer parameters of target("spirv.Image"), which are OpTypeImage's operands.
#pragma once

#include <llvm-c/Core.h>

typedef enum ImageParameter {
  IMAGE_DIM,
  IMAGE_IS_DEPTH,
  IMAGE_IS_ARRAY,
  IMAGE_IS_MULTISAMPLED,
  IMAGE_SAMPLED,
  IMAGE_FORMAT,
  IMAGE_ACCESS,
  IMAGE_PARAMETER_COUNT,
} ImageParameter;

static inline unsigned image_parameter(LLVMTypeRef image, ImageParameter parameter) {
  return LLVMGetTargetExtTypeIntParam(image, parameter);
}
