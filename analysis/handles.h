// Handles: images, samplers, events, pipes and queues. LLVM types them as target("spirv.Name"), but
// before LLVM 17 each was a pointer, which only a builtin's name or kernel metadata gives away.
#pragma once

#include "spirv/builtins.h"
#include "spirv/grammar.h"
#include "unit/unit.h"

// The integer parameters of target("spirv.Image"), which are OpTypeImage's operands.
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

// What Vulkan wants for IMAGE_SAMPLED, which OpenCL leaves 0.
enum { IMAGE_WITH_SAMPLER = 1, IMAGE_IN_STORAGE = 2 };

static inline unsigned image_parameter(LLVMTypeRef image, ImageParameter parameter) {
  return LLVMGetTargetExtTypeIntParam(image, parameter);
}

bool is_handle_named(LLVMTypeRef type, const char *name);

static inline bool is_image(LLVMTypeRef type) {
  return is_handle_named(type, "spirv.Image") || is_handle_named(type, "spirv.SignedImage");
}

static inline bool needs_normalized_coordinates(LLVMTypeRef image) {
  // VkSamplerCreateInfo, on unnormalizedCoordinates.
  return image_parameter(image, IMAGE_DIM) == SpvDim3D || image_parameter(image, IMAGE_IS_ARRAY);
}

// The lanes of a coordinate, the layer aside.
unsigned image_dimensions(LLVMTypeRef image);

// Whether the image has the size that a FORM_IMAGE_SIZE builtin asks for, with a result of `type`.
bool image_has_size(LLVMTypeRef image, ImageSize which, LLVMTypeRef type);

// The type for a name such as "sampler" or "image2d_array_ro"; NULL for any other.
LLVMTypeRef opencl_handle_named(const Unit *unit, const char *name);

// The pointee which says that a pointer is really this handle; and back, or NULL.
LLVMTypeRef behind_pointer(LLVMTypeRef handle);
LLVMTypeRef handle_behind(LLVMTypeRef pointee);
