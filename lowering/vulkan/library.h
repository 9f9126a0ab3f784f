// The passes that hand to the maths library what Vulkan has no precise instruction for. They leave
// calls of declarations such as __sprig_sin_f32, to which emit/vulkan/library.c gives bodies.
#pragma once

#include "lowering/pass.h"

// OpenCL's maths functions, after direct_builtins_pass has taken its share.
extern const Pass library_builtins_pass;
// LLVM's maths intrinsics, frem and fdiv.
extern const Pass library_operations_pass;

// An fdiv or llvm.sqrt is correctly rounded unless it has !fpmath, by which clang says that OpenCL
// C lets a float's be a few ULP off. On other types these two answer no and do nothing.
bool may_be_inexact(LLVMValueRef instruction);
LLVMValueRef allow_inexact(Unit *unit, LLVMValueRef value);

// Half and bfloat as float; anything else as it is.
LLVMValueRef build_at_least_float(Unit *unit, LLVMValueRef value);
