// Puts a launch's arguments and range where the reflection says that the kernel looks for them.
#pragma once

#include "reflection.h"
#include "vulkan_device.h"

// A buffer on the device, and what it holds before each run.
typedef struct {
  Buffer buffer;
  Bytes contents;
  bool is_argument; // then the contents are the launch's, and receive the result
} Resource;

typedef struct {
  uint32_t set, binding;
  VkDescriptorType type;
  size_t resource;
} Binding;

typedef struct {
  const Device *device;
  const Launch *launch;
  const Reflection *facts;
  // Resource i belongs to argument i, and is empty unless that owns a buffer. Ours follow.
  Resource *resources;
  size_t resource_count;
  Binding *bindings;
  size_t binding_count;
  Bytes push_constants;
  VkSpecializationMapEntry *constants;
  uint64_t *constant_values;
  size_t constant_count;
} Arguments;

// A part of the range whose work-groups all have one size.
typedef struct {
  size_t first_item[DIMENSIONS]; // the global offset included
  size_t first_group[DIMENSIONS];
  size_t group_size[DIMENSIONS];
  size_t groups[DIMENSIONS];
} Region;

// Binds all that is the same for every region. The launch has a group size by now.
Arguments bind_arguments(const Device *device, const Request *request, const Launch *launch,
                         const Reflection *facts);
void bind_region(Arguments *arguments, const Region *region);
void free_arguments(Arguments *arguments);
