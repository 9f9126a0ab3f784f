// Images and samplers in the terms of both APIs.
#pragma once

#include "runtime/support.h"

#include <CL/cl.h>
#include <vulkan/vulkan.h>

typedef struct {
  const char *name;
  unsigned dimensions;
  bool is_array;
  cl_mem_object_type opencl;
  VkImageViewType vulkan;
} ImageShape;

typedef struct {
  const ImageShape *shape;
  size_t size[DIMENSIONS]; // the layers of an array follow its last dimension; the rest are 1
  size_t bytes;
  cl_image_format opencl;
  VkFormat vulkan;
  bool has_integers;
} ImageLayout;

Error find_image_layout(const SprigImageFormat *format, ImageLayout *layout);

static inline bool is_texel_buffer(const ImageLayout *layout) {
  return layout->shape->opencl == CL_MEM_OBJECT_IMAGE1D_BUFFER;
}

enum { SAMPLER_ADDRESSING = 0xE, SAMPLER_MASKS = 2 * SPRIG_SAMPLER_LINEAR };

// 0 to 4: none, clamp to edge, clamp, repeat, mirrored repeat.
static inline uint32_t addressing_of(uint32_t sampler) {
  return (sampler & SAMPLER_ADDRESSING) >> 1;
}

static inline bool is_sampler(uint64_t mask) {
  return mask < SAMPLER_MASKS && (mask & SAMPLER_ADDRESSING) <= SPRIG_SAMPLER_MIRRORED_REPEAT;
}
