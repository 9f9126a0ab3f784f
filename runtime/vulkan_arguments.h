// Puts a launch's arguments and range where the reflection says that the kernel looks for them.
#pragma once

#include "runtime/reflection.h"
#include "runtime/vulkan_images.h"

// Constants or program-scope variables. Their buffer lasts from one launch to the next.
typedef struct {
  const char *hex; // as the reflection gave it
  Buffer buffer;
} ModuleData;

// What all launches share.
typedef struct {
  const Settings *settings;
  Device device;
  ModuleData *data;
  size_t data_count;
} Context;

typedef struct {
  Context *context;
  const Launch *launch;
  const Reflection *facts;
  // Buffer i belongs to argument i, and is null unless that owns one. Blocks of values follow.
  Buffer *buffers;
  size_t buffer_count;
  Binding *bindings;
  size_t binding_count;
  Bytes push_constants;
  Bytes printed; // the printf buffer, if there is one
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
Arguments bind_arguments(Context *context, const Launch *launch, const Reflection *facts);
void bind_region(Arguments *arguments, const Region *region);
void free_arguments(Arguments *arguments);
