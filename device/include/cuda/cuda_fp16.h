// __half and __half2, for the host and the device.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#pragma GCC system_header

#include "cuda_runtime.h"

struct __half_raw {
  unsigned short x;
};

struct __half {
  _Float16 __value;

  __half() = default;
  __SPRIG_ANYWHERE __half(__half_raw __raw) : __value(__builtin_bit_cast(_Float16, __raw)) {}
#define __SPRIG_HALF_FROM(__T)                                                                     \
  __SPRIG_ANYWHERE constexpr __half(__T __number) : __value((_Float16)__number) {}
  __SPRIG_HALF_FROM(_Float16)
  __SPRIG_HALF_FROM(float)
  __SPRIG_HALF_FROM(double)
  __SPRIG_HALF_FROM(int)
  __SPRIG_HALF_FROM(unsigned)
  __SPRIG_HALF_FROM(long)
  __SPRIG_HALF_FROM(unsigned long)
  __SPRIG_HALF_FROM(long long)
  __SPRIG_HALF_FROM(unsigned long long)
  __SPRIG_ANYWHERE constexpr operator float() const { return __value; }
  __SPRIG_ANYWHERE operator __half_raw() const { return __builtin_bit_cast(__half_raw, __value); }
};

struct __align__(4) __half2 {
  __half x, y;

  __half2() = default;
  __SPRIG_ANYWHERE constexpr __half2(__half x, __half y) : x(x), y(y) {}
};

typedef __half half;
typedef __half2 half2;

// Arithmetic. The second of each pair of names is for __half2.

#define __SPRIG_HALF_UNARY(__one, __two, __result)                                                 \
  __SPRIG_ANYWHERE __half __one(__half __h) {                                                      \
    _Float16 __x = __h.__value;                                                                    \
    return __result;                                                                               \
  }                                                                                                \
  __SPRIG_ANYWHERE __half2 __two(__half2 __h) { return {__one(__h.x), __one(__h.y)}; }
#define __SPRIG_HALF_BINARY(__one, __two, __result)                                                \
  __SPRIG_ANYWHERE __half __one(__half __a, __half __b) {                                          \
    _Float16 __x = __a.__value, __y = __b.__value;                                                 \
    return __result;                                                                               \
  }                                                                                                \
  __SPRIG_ANYWHERE __half2 __two(__half2 __a, __half2 __b) {                                       \
    return {__one(__a.x, __b.x), __one(__a.y, __b.y)};                                             \
  }
#define __SPRIG_HALF_OPERATOR(__T, __sign, __function)                                             \
  __SPRIG_ANYWHERE __T operator __sign(const __T &__a, const __T &__b) {                           \
    return __function(__a, __b);                                                                   \
  }                                                                                                \
  __SPRIG_ANYWHERE __T &operator __sign## = (__T & __a, const __T &__b) {                          \
    return __a = __a __sign __b;                                                                   \
  }
#define __SPRIG_HALF_ARITHMETIC(__one, __two, __sign)                                              \
  __SPRIG_HALF_BINARY(__one, __two, __x __sign __y)                                                \
  __SPRIG_HALF_OPERATOR(__half, __sign, __one)                                                     \
  __SPRIG_HALF_OPERATOR(__half2, __sign, __two)

// NaN becomes 0.
__SPRIG_ANYWHERE __half __sprig_saturate(float __x) { return __x > 1 ? 1 : __x > 0 ? __x : 0; }

__SPRIG_HALF_ARITHMETIC(__hadd, __hadd2, +)
__SPRIG_HALF_ARITHMETIC(__hsub, __hsub2, -)
__SPRIG_HALF_ARITHMETIC(__hmul, __hmul2, *)
__SPRIG_HALF_ARITHMETIC(__hdiv, __h2div, /)
__SPRIG_HALF_BINARY(__hadd_sat, __hadd2_sat, __sprig_saturate(__x + __y))
__SPRIG_HALF_BINARY(__hsub_sat, __hsub2_sat, __sprig_saturate(__x - __y))
__SPRIG_HALF_BINARY(__hmul_sat, __hmul2_sat, __sprig_saturate(__x *__y))
__SPRIG_HALF_BINARY(__hmin, __hmin2, __builtin_fminf(__x, __y))
__SPRIG_HALF_BINARY(__hmax, __hmax2, __builtin_fmaxf(__x, __y))
__SPRIG_HALF_UNARY(__hneg, __hneg2, -__x)
__SPRIG_HALF_UNARY(__habs, __habs2, __builtin_fabsf(__x))
__SPRIG_HALF_UNARY(operator-, operator-, -__x)
__SPRIG_HALF_UNARY(operator+, operator+, __x)
__SPRIG_ANYWHERE __half &operator++(__half &__h) { return __h += __half(1); }
__SPRIG_ANYWHERE __half &operator--(__half &__h) { return __h -= __half(1); }

// Comparisons. A name with a u is also true if either operand is NaN.

#define __SPRIG_HALF_TEST(__name, __result)                                                        \
  __SPRIG_ANYWHERE bool __h##__name(__half __a, __half __b) {                                      \
    _Float16 __x = __a.__value, __y = __b.__value;                                                 \
    return __result;                                                                               \
  }                                                                                                \
  __SPRIG_ANYWHERE __half2 __h##__name##2(__half2 __a, __half2 __b) {                              \
    return {__h##__name(__a.x, __b.x), __h##__name(__a.y, __b.y)};                                 \
  }                                                                                                \
  __SPRIG_ANYWHERE bool __hb##__name##2(__half2 __a, __half2 __b) {                                \
    return __h##__name(__a.x, __b.x) && __h##__name(__a.y, __b.y);                                 \
  }
#define __SPRIG_HALF_ORDER(__name, __sign)                                                         \
  __SPRIG_HALF_TEST(__name, __x == __x && __y == __y && __x __sign __y)                            \
  __SPRIG_HALF_TEST(__name##u, __x != __x || __y != __y || __x __sign __y)                         \
  __SPRIG_ANYWHERE bool operator __sign(const __half &__a, const __half &__b) {                    \
    return __a.__value __sign __b.__value;                                                         \
  }                                                                                                \
  __SPRIG_ANYWHERE bool operator __sign(const __half2 &__a, const __half2 &__b) {                  \
    return __a.x __sign __b.x && __a.y __sign __b.y;                                               \
  }

__SPRIG_HALF_ORDER(eq, ==)
__SPRIG_HALF_ORDER(ne, !=)
__SPRIG_HALF_ORDER(lt, <)
__SPRIG_HALF_ORDER(le, <=)
__SPRIG_HALF_ORDER(gt, >)
__SPRIG_HALF_ORDER(ge, >=)
__SPRIG_ANYWHERE bool __hisnan(__half __h) { return __h != __h; }
__SPRIG_ANYWHERE int __hisinf(__half __h) { return __builtin_isinf_sign((float)__h); }

// Conversions.

__SPRIG_ANYWHERE __half __float2half(float __x) { return __x; }
__SPRIG_ANYWHERE __half __float2half_rn(float __x) { return __x; }
__SPRIG_ANYWHERE __half __double2half(double __x) { return __x; }
__SPRIG_ANYWHERE float __half2float(__half __h) { return __h; }
__SPRIG_ANYWHERE __half2 make_half2(__half __x, __half __y) { return {__x, __y}; }
__SPRIG_ANYWHERE __half2 __halves2half2(__half __x, __half __y) { return {__x, __y}; }
__SPRIG_ANYWHERE __half2 __half2half2(__half __h) { return {__h, __h}; }
__SPRIG_ANYWHERE __half2 __float2half2_rn(float __x) { return {__x, __x}; }
__SPRIG_ANYWHERE __half2 __floats2half2_rn(float __x, float __y) { return {__x, __y}; }
__SPRIG_ANYWHERE __half2 __float22half2_rn(float2 __v) { return {__v.x, __v.y}; }
__SPRIG_ANYWHERE float2 __half22float2(__half2 __h) { return {__h.x, __h.y}; }
__SPRIG_ANYWHERE __half2 __lowhigh2highlow(__half2 __h) { return {__h.y, __h.x}; }

#define __SPRIG_HALF_PART(__name, __member)                                                        \
  __SPRIG_ANYWHERE __half __name##2half(__half2 __h) { return __h.__member; }                      \
  __SPRIG_ANYWHERE float __name##2float(__half2 __h) { return __h.__member; }                      \
  __SPRIG_ANYWHERE __half2 __name##2half2(__half2 __h) { return {__h.__member, __h.__member}; }    \
  __SPRIG_ANYWHERE __half2 __name##s2half2(__half2 __a, __half2 __b) {                             \
    return {__a.__member, __b.__member};                                                           \
  }
__SPRIG_HALF_PART(__low, x)
__SPRIG_HALF_PART(__high, y)

#define __SPRIG_HALF_BITS(__name, __T)                                                             \
  __SPRIG_ANYWHERE __T __half_as_##__name(__half __h) { return __builtin_bit_cast(__T, __h); }     \
  __SPRIG_ANYWHERE __half __##__name##_as_half(__T __x) {                                          \
    return __builtin_bit_cast(__half, __x);                                                        \
  }                                                                                                \
  __SPRIG_ANYWHERE __half __##__name##2half_rn(__T __x) { return __x; }
__SPRIG_HALF_BITS(short, short)
__SPRIG_HALF_BITS(ushort, unsigned short)

#ifdef __CUDA__

#define __SPRIG_HALF_INTEGER(__name, __T)                                                          \
  __SPRIG_ANYWHERE __half __##__name##2half_rn(__T __x) { return __x; }                            \
  __SPRIG_DEVICE __T __half2##__name##_rn(__half __h) { return __float2##__name##_rn(__h); }       \
  __SPRIG_DEVICE __T __half2##__name##_rz(__half __h) { return __float2##__name##_rz(__h); }       \
  __SPRIG_DEVICE __T __half2##__name##_rd(__half __h) { return __float2##__name##_rd(__h); }       \
  __SPRIG_DEVICE __T __half2##__name##_ru(__half __h) { return __float2##__name##_ru(__h); }
__SPRIG_HALF_INTEGER(int, int)
__SPRIG_HALF_INTEGER(uint, unsigned)
__SPRIG_HALF_INTEGER(ll, long long)
__SPRIG_HALF_INTEGER(ull, unsigned long long)

#define __SPRIG_HALF_ROUNDED(__suffix, __mode)                                                     \
  __SPRIG_DEVICE __half __float2half_##__suffix(float __x) {                                       \
    unsigned short __bits;                                                                         \
    __asm__("cvt." #__mode ".f16.f32 %0, %1;" : "=h"(__bits) : "f"(__x));                          \
    return __ushort_as_half(__bits);                                                               \
  }
__SPRIG_HALF_ROUNDED(rz, rz)
__SPRIG_HALF_ROUNDED(rd, rm)
__SPRIG_HALF_ROUNDED(ru, rp)

#define __SPRIG_HALF_MATHS(__name, __result)                                                       \
  __SPRIG_DEVICE __half h##__name(__half __h) { return __result((float)__h); }                     \
  __SPRIG_DEVICE __half2 h2##__name(__half2 __h) { return {h##__name(__h.x), h##__name(__h.y)}; }
__SPRIG_HALF_MATHS(ceil, ceilf)
__SPRIG_HALF_MATHS(cos, cosf)
__SPRIG_HALF_MATHS(exp, expf)
__SPRIG_HALF_MATHS(exp10, exp10f)
__SPRIG_HALF_MATHS(exp2, exp2f)
__SPRIG_HALF_MATHS(floor, floorf)
__SPRIG_HALF_MATHS(log, logf)
__SPRIG_HALF_MATHS(log10, log10f)
__SPRIG_HALF_MATHS(log2, log2f)
__SPRIG_HALF_MATHS(rcp, __frcp_rn)
__SPRIG_HALF_MATHS(rint, rintf)
__SPRIG_HALF_MATHS(rsqrt, rsqrtf)
__SPRIG_HALF_MATHS(sin, sinf)
__SPRIG_HALF_MATHS(sqrt, sqrtf)
__SPRIG_HALF_MATHS(tanh, tanhf)
__SPRIG_HALF_MATHS(trunc, truncf)

__SPRIG_DEVICE __half __hfma(__half __a, __half __b, __half __c) {
  return __builtin_fmaf16(__a.__value, __b.__value, __c.__value);
}
__SPRIG_DEVICE __half2 __hfma2(__half2 __a, __half2 __b, __half2 __c) {
  return {__hfma(__a.x, __b.x, __c.x), __hfma(__a.y, __b.y, __c.y)};
}

__SPRIG_DEVICE __half __ldg(const __half *__p) { return *__p; }
__SPRIG_DEVICE __half2 __ldg(const __half2 *__p) { return *__p; }

__SPRIG_DEVICE __half atomicAdd(__half *__p, __half __h) {
  return atomicAdd(&__p->__value, __h.__value);
}
// CUDA makes each element atomic by itself.
__SPRIG_DEVICE __half2 atomicAdd(__half2 *__p, __half2 __h) {
  return {atomicAdd(&__p->x, __h.x), atomicAdd(&__p->y, __h.y)};
}

#define __SPRIG_HALF_SHUFFLE(__name, __Lane)                                                       \
  __SPRIG_DEVICE __half2 __name(unsigned __mask, __half2 __h, __Lane __lane,                       \
                                int __width = warpSize) {                                          \
    return __builtin_bit_cast(__half2,                                                             \
                              __name(__mask, __builtin_bit_cast(int, __h), __lane, __width));      \
  }                                                                                                \
  __SPRIG_DEVICE __half __name(unsigned __mask, __half __h, __Lane __lane,                         \
                               int __width = warpSize) {                                           \
    return __name(__mask, __half2(__h, __h), __lane, __width).x;                                   \
  }
__SPRIG_HALF_SHUFFLE(__shfl_sync, int)
__SPRIG_HALF_SHUFFLE(__shfl_up_sync, unsigned)
__SPRIG_HALF_SHUFFLE(__shfl_down_sync, unsigned)
__SPRIG_HALF_SHUFFLE(__shfl_xor_sync, int)

#endif
#endif
