// The passes that hand to the maths library what Vulkan has no precise instruction for. They leave
// calls of declarations such as __sprig_sin_f32, to which emit/vulkan/library.c gives bodies.
#pragma once

#include "lowering/pass.h"

// OpenCL's maths functions, after direct_builtins_pass has taken its share.
extern const Pass library_builtins_pass;
// LLVM's maths intrinsics, frem and fdiv.
extern const Pass library_operations_pass;
