#pragma once

#include "runtime/vulkan/device.h"

// Fails, naming the feature, unless the device has each atomic instruction on floating point that
// the module has. A capability does not say whether it is for buffers or for local memory.
Error check_float_atomics(const Device *device, const Code *code);
