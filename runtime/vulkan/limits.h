// Holds a launch to what the module and the device can do, so that nothing wraps round or is cut.
#pragma once

#include "runtime/vulkan/kernel.h"

// The launch has a group size by now.
Error check_launch(const Kernel *kernel, const SprigLaunch *launch);

// What a pipeline must ask of its sub-groups.
typedef struct {
  uint32_t size; // 0 for the device's own
  bool are_full;
} SubGroupRequest;

// Fills a zeroed request, for groups that are `width` wide. The launch has passed check_launch.
Error request_sub_groups(const Kernel *kernel, size_t width, SubGroupRequest *request);
