#pragma once

#include "lowering/pass.h"

// Gives a function the structured control flow that Vulkan demands, as analysis/regions.h reads it.
// It runs last. docs/structurizer.md describes the method.
extern const Pass structurize_pass;
