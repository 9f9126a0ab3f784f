// LLVM's reader, verifier and destructors recurse on the depth of types, constants and metadata.
// Only the size of the input bounds that depth, and the caller's stack may be small.
#pragma once

#include <stddef.h>

// Runs `work` on a thread whose stack is enough for any IR of this size, and waits for its result.
// Returns NULL if the system refuses the thread or the address space.
void *run_with_stack_for(size_t input_size, void *(*work)(void *), void *detail);
