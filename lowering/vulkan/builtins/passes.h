// The passes that deal with OpenCL's builtins on Vulkan. They run before legalisation.
#pragma once

#include "lowering/pass.h"

// Writes the builtins that Vulkan can compute within OpenCL's limits, without a library, as plain
// IR, intrinsics and __spirv_ calls. Vectors keep their width. On OpenCL it does so only for
// those whose instruction is in an extension that the target lacks.
extern const Pass direct_builtins_pass;

// Refuses, by name, the builtins that are still called and that emission has no instruction for.
extern const Pass missing_builtins_pass;
