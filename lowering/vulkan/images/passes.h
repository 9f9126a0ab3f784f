// Images, samplers and events. Runs after kernel-abi and promote.
#pragma once

#include "lowering/pass.h"

extern const Pass images_pass;
