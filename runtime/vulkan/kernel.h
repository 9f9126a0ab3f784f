// A kernel on a Vulkan device. It keeps the pipelines and descriptor sets of earlier launches, so
// that a launch like an earlier one makes nothing new.
#pragma once

#include "runtime/vulkan/module.h"

enum { SETS = 4 }; // every device has that many

// One binding of a descriptor set.
typedef struct {
  uint32_t set, binding;
  VkDescriptorType type;
  size_t block_size; // 0 unless it is a block of values
} Slot;

// What a launch puts in a Slot. It has no padding, so that memcmp compares two.
typedef struct {
  uint64_t serial, offset, range;
  VkSampler sampler;
} Bound;

typedef struct {
  VkDescriptorPool pool;
  VkDescriptorSet sets[SETS];
  Bound *contents; // by slot
  uint64_t last_batch;
} Descriptors;

typedef struct {
  VkPipeline handle;
  Constant *constants;
  size_t constant_count;
} Pipeline;

// All that follows from a kernel's facts.
typedef struct {
  Reflection facts;
  bool prints;
  Slot *slots;
  size_t slot_count, staging_size;
  uint32_t set_count;
  VkDescriptorSetLayout set_layouts[SETS];
  VkPipelineLayout handle;

  Descriptors *descriptors;
  size_t descriptors_count;
  Pipeline *pipelines;
  size_t pipeline_count;

  // Of the launch that is being recorded.
  Bound *bound;      // by slot
  Storage **touched; // by slot; NULL for a sampler
  unsigned char *push_constants;
  Constant *constants;
  size_t constant_count;
} Layout;

typedef struct {
  SprigKernel base;
  Layout layout; // without reflection, that of the last launch's arguments
} Kernel;

static inline Device *device_of(const Kernel *kernel) {
  return vulkan_device(kernel->base.module->device);
}

Error create_vulkan_kernel(SprigKernel *base);
void release_vulkan_kernel(SprigKernel *base);
Error launch_on_vulkan(SprigKernel *base, SprigLaunch *launch);

// Gives a kernel without reflection the layout that the launch's arguments call for.
Error adopt_usual_layout(Kernel *kernel, const SprigLaunch *launch);

size_t slot_of(const Layout *layout, const Fact *fact);

// descriptors.c: sets that hold what the layout's `bound` does.
Error find_descriptors(Kernel *kernel, const VkDescriptorSet **sets);
void destroy_descriptors(Kernel *kernel);

// pipelines.c: one with the layout's `constants`, for groups that are `width` wide.
Error find_pipeline(Kernel *kernel, size_t width, VkPipeline *pipeline);
void destroy_pipelines(Kernel *kernel);
