// A Vulkan device's profile, for the translator's --device.
#pragma once

#include "runtime/launch.h"

// The caller frees the text.
Bytes profile_of_device(const Settings *settings);
