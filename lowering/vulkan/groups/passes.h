// What work-items do together. These passes run before kernel-abi, which answers their questions
// about the work-item's place in its group.
#pragma once

#include "lowering/pass.h"

extern const Pass collectives_pass;
extern const Pass async_copies_pass;
