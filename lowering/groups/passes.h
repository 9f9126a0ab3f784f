// The passes for what the work-items of a group do together, on either API.
#pragma once

#include "lowering/pass.h"

// On Vulkan, kernel-abi then answers these two's questions about the group.
extern const Pass collectives_pass, async_copies_pass;
// Emulate a required sub-group size that the device lacks. The first follows collectives, and the
// second the lowering of barriers and fences.
extern const Pass sub_group_sizes_pass, sub_group_scopes_pass;
