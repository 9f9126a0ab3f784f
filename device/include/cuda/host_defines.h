// CUDA's keywords. They mean nothing in a file that is not compiled as CUDA.
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__
#pragma GCC system_header

#define CUDA_VERSION 12000
#define CUDART_VERSION CUDA_VERSION

#ifdef __CUDA__
#define __CUDACC__ 1
#define __SPRIG_KEYWORD(...) __attribute__((__VA_ARGS__))
#else
#define __SPRIG_KEYWORD(...)
#endif

#define __host__ __SPRIG_KEYWORD(host)
#define __device__ __SPRIG_KEYWORD(device)
#define __global__ __SPRIG_KEYWORD(global)
#define __shared__ __SPRIG_KEYWORD(shared)
#define __constant__ __SPRIG_KEYWORD(constant)
#define __managed__ __SPRIG_KEYWORD(device, unavailable("Sprig has no managed memory"))
#define __launch_bounds__(...) __SPRIG_KEYWORD(launch_bounds(__VA_ARGS__))
#define __grid_constant__ __SPRIG_KEYWORD(grid_constant)
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __align__(__bytes) __attribute__((aligned(__bytes)))
#define __builtin_align__ __align__
#define CUDARTAPI
#define CUDART_CB

// Clang loads every function of a precompiled CUDA header, but a template only if it is used.
#ifdef __CUDA__
#define __SPRIG_LAZY template <int = 0>
#else
#define __SPRIG_LAZY
#endif

// Our own functions have no lines, so that a message names the line of the user's call.
#define __SPRIG_INLINE __forceinline__ __SPRIG_KEYWORD(nodebug)
#define __SPRIG_DEVICE __device__ __SPRIG_INLINE
#define __SPRIG_ANYWHERE __host__ __device__ __SPRIG_INLINE

#endif
