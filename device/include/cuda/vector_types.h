// float4 and its kin, with CUDA's alignments, their make_ functions, and dim3.
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__
#pragma GCC system_header

#include "host_defines.h"

// A C header may include this one inside its extern "C".
#ifdef __cplusplus
extern "C++" {
#endif

// clang-format off
#define __SPRIG_EACH_VECTOR(__X)                                                                   \
  __X(char, signed char) __X(uchar, unsigned char) __X(short, short) __X(ushort, unsigned short)   \
  __X(int, int) __X(uint, unsigned) __X(long, long) __X(ulong, unsigned long)                      \
  __X(longlong, long long) __X(ulonglong, unsigned long long) __X(float, float) __X(double, double)
// clang-format on

#define __SPRIG_VECTOR(__V, __alignment, __members, __parameters, ...)                             \
  typedef struct __align__(__alignment) __V {                                                      \
    __members;                                                                                     \
  } __V;                                                                                           \
  __SPRIG_LAZY static __SPRIG_ANYWHERE __V make_##__V __parameters {                               \
    __V __vector = {__VA_ARGS__};                                                                  \
    return __vector;                                                                               \
  }
#define __SPRIG_VECTORS(__name, __T)                                                               \
  __SPRIG_VECTOR(__name##1, sizeof(__T), __T x, (__T x), x)                                        \
  __SPRIG_VECTOR(__name##2, 2 * sizeof(__T), __T x; __T y, (__T x, __T y), x, y)                   \
  __SPRIG_VECTOR(__name##3, sizeof(__T), __T x; __T y; __T z, (__T x, __T y, __T z), x, y, z)      \
  __SPRIG_VECTOR(__name##4, sizeof(__T) < 4 ? 4 * sizeof(__T) : 16, __T x; __T y; __T z;           \
                 __T w, (__T x, __T y, __T z, __T w), x, y, z, w)
__SPRIG_EACH_VECTOR(__SPRIG_VECTORS)

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __SPRIG_ANYWHERE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
  __SPRIG_ANYWHERE constexpr dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
  __SPRIG_ANYWHERE constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;

#ifdef __cplusplus
}
#endif

#endif
