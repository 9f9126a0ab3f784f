// Tells --report where memory or a pointer could not keep its plain form, and why. Call these
// only when that was asked for.
#pragma once

#include "lowering/vulkan/pointers/pointers.h"

// `before` is the root's usage without this access.
void explain_storage(Pointers *pointers, const Access *access, const Usage *before);
void explain_branch(Pointers *pointers, LLVMValueRef access, const RootList *targets);
