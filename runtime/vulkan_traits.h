// What no query tells of a Vulkan device: its quirks, and how it rounds.
#pragma once

#include "runtime/vulkan_device.h"
#include "spirv/quirks.h"

// False unless the driver is known to be free of the fault.
bool lacks_quirk(const Device *device, Quirk quirk);

// These run a probe, for floating point of 16, 32 or 64 bits.
bool fuses_fma(const Device *device, unsigned width);
bool divides_as_ieee(const Device *device, unsigned width);

// Whether a module may take the shortcut of this name. Each is looked into once.
bool allows_shortcut(Device *device, const char *name);
