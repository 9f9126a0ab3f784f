// Images and samplers as the command line describes them, in the terms of both APIs.
#pragma once

#include "runtime/support.h"

#include <CL/cl.h>
#include <stdbool.h>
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
  size_t size[3]; // the layers of an array follow its last dimension
  size_t bytes;
  cl_image_format opencl;
  VkFormat vulkan;
  bool has_integers;
} ImageLayout;

// SHAPE:SIZE:ORDER:TYPE, for texels that take `bytes` in all. Overwrites the separators.
ImageLayout parse_image(char *text, size_t bytes);

// A sampler is the mask that OpenCL C would write for it.
enum {
  SAMPLER_NORMALIZED = 1,
  SAMPLER_ADDRESSING = 0xE,
  SAMPLER_NEAREST = 0x10,
  SAMPLER_LINEAR = 0x20
};

// COORDINATES:ADDRESSING:FILTER. Overwrites the separators.
uint32_t parse_sampler(char *text);

// 0 to 4: none, clamp to edge, clamp, repeat, mirrored repeat.
static inline uint32_t addressing_of(uint32_t sampler) {
  return (sampler & SAMPLER_ADDRESSING) >> 1;
}
