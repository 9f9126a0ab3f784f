// The passes that give a function the structured control flow that Vulkan demands. They run last.
// docs/structurizer.md describes the method.
#pragma once

#include "lowering/pass.h"

// Deletes the blocks that the entry does not reach.
extern const Pass drop_unreachable_pass;

// Needs every block to be reachable. Leaves what analysis/regions.h reads.
extern const Pass structurize_pass;
