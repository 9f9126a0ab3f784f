// Images and samplers in the terms of both APIs.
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
  const char *name;
  cl_channel_order opencl;
  size_t channels;
} ChannelOrder;

extern const ImageShape IMAGE_SHAPES[6];
extern const ChannelOrder CHANNEL_ORDERS[4];

typedef struct {
  const char *name;
  cl_channel_type opencl;
  size_t size;
  VkFormat vulkan[COUNT_OF(CHANNEL_ORDERS)];
} ChannelType;

extern const ChannelType CHANNEL_TYPES[12];

typedef struct {
  const ImageShape *shape;
  size_t size[3]; // the layers of an array follow its last dimension
  size_t bytes;
  cl_image_format opencl;
  VkFormat vulkan;
  bool has_integers;
} ImageLayout;

// Fails unless the format exists and the texels take `bytes` in all. Unused sizes are 1.
ImageLayout image_layout(const ImageShape *shape, const size_t size[3], const ChannelOrder *order,
                         const ChannelType *type, size_t bytes);

// A sampler is the mask that OpenCL C would write for it.
enum {
  SAMPLER_NORMALIZED = 1,
  SAMPLER_ADDRESSING = 0xE,
  SAMPLER_NEAREST = 0x10,
  SAMPLER_LINEAR = 0x20
};

// 0 to 4: none, clamp to edge, clamp, repeat, mirrored repeat.
static inline uint32_t addressing_of(uint32_t sampler) {
  return (sampler & SAMPLER_ADDRESSING) >> 1;
}
