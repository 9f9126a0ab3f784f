// What a Vulkan compute shader may declare, by the tables of extensions and of capabilities in
// Vulkan's appendix "Vulkan Environment for SPIR-V".
#pragma once

#include <spirv/unified1/spirv.h>
#include <stdbool.h>

bool vulkan_has_extension(const char *extension);

// For the capabilities that neither their extension nor their need of Kernel rules out.
bool vulkan_lacks_capability(SpvCapability capability);
