// What no query tells of a Vulkan device: its quirks, and how it rounds.
#pragma once

#include "runtime/vulkan/device.h"
#include "runtime/vulkan/probes.h"
#include "spirv/quirks.h"

// False unless the driver is known to be free of the fault.
bool lacks_quirk(const Device *device, Quirk quirk);

// Runs the probe only if neither the device nor the cache has its result.
Error passes_probe(Device *device, Probe probe, unsigned width, bool *passes);

// Whether a module may take the shortcut of this name.
Error allows_shortcut(Device *device, const char *name, bool *allows);
