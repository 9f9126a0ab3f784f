// The passes that give kernels Vulkan's interface and its logical addressing.
#pragma once

#include "lowering/pass.h"

extern const Pass kernel_abi_pass;
extern const Pass promote_pass;
// Needs legal IR, and kernels without parameters.
extern const Pass pointers_pass;
extern const Pass narrow_pass;
extern const Pass small_integers_pass;
extern const Pass idle_lanes_pass;
