// A Vulkan device's profile, for the translator's --device.
#pragma once

#include "runtime/objects.h"

Error write_vulkan_profile(SprigDevice *base, Text *out);
