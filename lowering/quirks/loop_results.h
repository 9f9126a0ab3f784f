// A step of the structurizer, since it needs the layout and changes it.
#pragma once

#include "lowering/vulkan/flow/arrangement.h"

// Keeps the values that leave a divergent loop from changing once a work-item has left.
// Whether it added an exit, which may call for a specialization constant.
bool latch_loop_results(const Arrangement *arrangement);
