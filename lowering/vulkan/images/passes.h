// Images, samplers and events.
#pragma once

#include "lowering/pass.h"

extern const Pass pointer_handles_pass; // before kernel-abi
extern const Pass images_pass;          // after kernel-abi and promote
