// Puts a launch's arguments and range where the reflection says that the kernel looks for them.
// Binding fills the last members of the kernel's Layout.
#pragma once

#include "runtime/vulkan/kernel.h"

// A part of the range whose work-groups all have one size.
typedef struct {
  size_t first_item[DIMENSIONS]; // the global offset included
  size_t first_group[DIMENSIONS];
  size_t group_size[DIMENSIONS];
  size_t groups[DIMENSIONS];
} Region;

// The bytes of staging that a launch takes.
size_t staging_for(const Kernel *kernel);

// Binds all that is the same for every region. The launch has passed check_launch, and the current
// batch has room for its staging.
Error bind_arguments(Kernel *kernel, const SprigLaunch *launch);
void bind_region(Kernel *kernel, const Region *region);
