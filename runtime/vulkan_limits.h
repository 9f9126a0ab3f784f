// Holds a launch to what the module and the device can do, so that nothing wraps round or is cut.
#pragma once

#include "runtime/reflection.h"
#include "runtime/vulkan_device.h"

// The launch has a group size by now.
void check_launch(const Device *device, const Launch *launch, const Reflection *facts);

// What a pipeline must ask of its sub-groups.
typedef struct {
  uint32_t size; // 0 for the device's own
  bool are_full;
} SubGroupRequest;

// For groups that are `width` wide. The launch has passed check_launch.
SubGroupRequest request_sub_groups(const Device *device, const Reflection *facts, size_t width);
