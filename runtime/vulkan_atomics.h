#pragma once

#include "runtime/vulkan_device.h"

// Fails, naming the feature, unless the device has each atomic instruction on floating point that
// the module has. A capability does not say whether it is for buffers or for local memory.
void check_float_atomics(const Device *device, const Module *module,
                         const VkPhysicalDeviceShaderAtomicFloatFeaturesEXT *add,
                         const VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT *min_max);
