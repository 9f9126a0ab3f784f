// All that a CUDA program can use without an #include, but for the host's standard headers, which
// are slow to read. This file is precompiled, so it must not depend on them or on a program's
// macros. The include guards have NVIDIA's names, which programs test.
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__
#pragma GCC system_header

#include "cuda_runtime_api.h"

#ifdef __cplusplus
extern "C++" {
#include "sprig/typed_api.h"
#ifdef __CUDA__
#include "sprig/builtins.h"

#include "sprig/atomics.h"
#include "sprig/maths.h"
#endif
}
#endif

#endif
