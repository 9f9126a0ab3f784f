// What HIP adds to CUDA's language. Sprig compiles HIP as CUDA, as HIP itself does for NVIDIA's
// GPUs.
#ifndef SPRIG_HIP_RUNTIME_H
#define SPRIG_HIP_RUNTIME_H
#pragma GCC system_header

#include "hip_runtime_api.h"

#ifdef __CUDA__
#define __HIPCC__ 1
#ifdef __CUDA_ARCH__
#define __HIP_DEVICE_COMPILE__ 1
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(__T, __name) extern __shared__ __T __name[];
#define hipLaunchKernelGGL(__kernel, __grid, __block, __shared, __stream, ...)                     \
  do {                                                                                             \
    __kernel<<<(__grid), (__block), (__shared), (__stream)>>>(__VA_ARGS__);                        \
  } while (0)

#define hipThreadIdx_x (threadIdx.x)
#define hipThreadIdx_y (threadIdx.y)
#define hipThreadIdx_z (threadIdx.z)
#define hipBlockIdx_x (blockIdx.x)
#define hipBlockIdx_y (blockIdx.y)
#define hipBlockIdx_z (blockIdx.z)
#define hipBlockDim_x (blockDim.x)
#define hipBlockDim_y (blockDim.y)
#define hipBlockDim_z (blockDim.z)
#define hipGridDim_x (gridDim.x)
#define hipGridDim_y (gridDim.y)
#define hipGridDim_z (gridDim.z)

#define unsafeAtomicAdd atomicAdd
#define safeAtomicAdd atomicAdd
__SPRIG_DEVICE unsigned __lane_id() { return __nvvm_read_ptx_sreg_laneid(); }
#endif

#ifdef __cplusplus
extern "C++" {
// HIP's vectors have arithmetic, element by element, with each other and with scalars.
template <class __V> struct __sprig_vector {};
#define __SPRIG_VECTOR_TRAITS(__V, __T)                                                            \
  template <> struct __sprig_vector<__V> {                                                         \
    typedef __T element;                                                                           \
  };
#define __SPRIG_ALL_TRAITS(__name, __T)                                                            \
  __SPRIG_VECTOR_TRAITS(__name##1, __T)                                                            \
  __SPRIG_VECTOR_TRAITS(__name##2, __T)                                                            \
  __SPRIG_VECTOR_TRAITS(__name##3, __T) __SPRIG_VECTOR_TRAITS(__name##4, __T)
__SPRIG_EACH_VECTOR(__SPRIG_ALL_TRAITS)

template <class __V, class __T = typename __sprig_vector<__V>::element> struct __sprig_elements {
  __T __at[sizeof(__V) / sizeof(__T)];

  __SPRIG_ANYWHERE __sprig_elements(const __V &__vector) {
    __builtin_memcpy(__at, &__vector, sizeof __at);
  }
  __SPRIG_ANYWHERE __sprig_elements(__T __scalar) {
    for (__T &__element : __at)
      __element = __scalar;
  }
  __SPRIG_ANYWHERE __V __vector() const { return __builtin_bit_cast(__V, __at); }
};

#define __SPRIG_FOR_VECTOR template <class __V, class __T = typename __sprig_vector<__V>::element>
#define __SPRIG_ELEMENT typename __sprig_vector<__V>::element
#define __SPRIG_VECTOR_OPERATOR(__sign)                                                            \
  __SPRIG_FOR_VECTOR __SPRIG_ANYWHERE __V operator __sign(const __V &__a, const __V &__b) {        \
    __sprig_elements<__V> __x = __a, __y = __b;                                                    \
    for (unsigned __i = 0; __i < sizeof(__V) / sizeof(__T); __i++)                                 \
      __x.__at[__i] __sign## = __y.__at[__i];                                                      \
    return __x.__vector();                                                                         \
  }                                                                                                \
  template <class __V> __SPRIG_ANYWHERE __V operator __sign(const __V &__a, __SPRIG_ELEMENT __b) { \
    return __a __sign __sprig_elements<__V>(__b).__vector();                                       \
  }                                                                                                \
  template <class __V> __SPRIG_ANYWHERE __V operator __sign(__SPRIG_ELEMENT __a, const __V &__b) { \
    return __sprig_elements<__V>(__a).__vector() __sign __b;                                       \
  }                                                                                                \
  template <class __V, class __Other, class = __SPRIG_ELEMENT>                                     \
  __SPRIG_ANYWHERE __V &operator __sign## = (__V & __a, const __Other &__b) {                      \
    return __a = __a __sign __b;                                                                   \
  }
__SPRIG_VECTOR_OPERATOR(+)
__SPRIG_VECTOR_OPERATOR(-)
__SPRIG_VECTOR_OPERATOR(*)
__SPRIG_VECTOR_OPERATOR(/)

__SPRIG_FOR_VECTOR __SPRIG_ANYWHERE __V operator-(const __V &__a) { return __a * (__T)-1; }
__SPRIG_FOR_VECTOR __SPRIG_ANYWHERE bool operator==(const __V &__a, const __V &__b) {
  __sprig_elements<__V> __x = __a, __y = __b;
  bool __all_equal = true;
  for (unsigned __i = 0; __i < sizeof(__V) / sizeof(__T); __i++)
    __all_equal &= __x.__at[__i] == __y.__at[__i];
  return __all_equal;
}
__SPRIG_FOR_VECTOR __SPRIG_ANYWHERE bool operator!=(const __V &__a, const __V &__b) {
  return !(__a == __b);
}
}
#endif

#endif
