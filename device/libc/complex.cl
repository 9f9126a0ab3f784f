// The product and the quotient of a + bi and c + di. A number with an infinite part is infinite,
// even if its other part is NaN, and operations must keep it so (C17, G.3 and G.5.1).
#include "libc.h"

#pragma OPENCL FP_CONTRACT OFF

#define COMPLEX(T, letter, f)                                                                      \
  static bool is_infinite_##T(T##2 z) { return __builtin_isinf(z.x) || __builtin_isinf(z.y); }     \
  static bool is_finite_##T(T##2 z) { return __builtin_isfinite(z.x) && __builtin_isfinite(z.y); } \
  static bool is_lost_##T(T##2 z) { return z.x != z.x && z.y != z.y; }                             \
  static T##2 times_##T(T##2 z, T##2 w) {                                                          \
    return (T##2)(z.x * w.x - z.y * w.y, z.x * w.y + z.y * w.x);                                   \
  }                                                                                                \
  /* A finite number that points the same way. */                                                  \
  static T##2 direction_##T(T##2 z) {                                                              \
    if (is_infinite_##T(z))                                                                        \
      return (T##2)(__builtin_copysign##f(__builtin_isinf(z.x) ? 1 : 0, z.x),                      \
                    __builtin_copysign##f(__builtin_isinf(z.y) ? 1 : 0, z.y));                     \
    return (T##2)(z.x == z.x ? z.x : 0, z.y == z.y ? z.y : 0);                                     \
  }                                                                                                \
  static T##2 scaled_##T(T##2 z, int by) {                                                         \
    return (T##2)(__builtin_ldexp##f(z.x, by), __builtin_ldexp##f(z.y, by));                       \
  }                                                                                                \
  static int exponent_##T(T##2 z) {                                                                \
    int exponent;                                                                                  \
    __builtin_frexp##f(__builtin_fmax##f(__builtin_fabs##f(z.x), __builtin_fabs##f(z.y)),          \
                       &exponent);                                                                 \
    return is_finite_##T(z) ? exponent : 0;                                                        \
  }                                                                                                \
  T##2 OWN(__mul##letter##c3)(T a, T b, T c, T d) {                                                \
    T##2 z = {a, b}, w = {c, d}, product = times_##T(z, w);                                        \
    bool overflows = is_infinite_##T(z * w) || is_infinite_##T(z * w.yx);                          \
    if (is_lost_##T(product) && (is_infinite_##T(z) || is_infinite_##T(w) || overflows))           \
      return times_##T(direction_##T(z), direction_##T(w)) * (T)INFINITY;                          \
    return product;                                                                                \
  }                                                                                                \
  /* Both are brought near 1 first, so that only a quotient out of range overflows. */             \
  T##2 OWN(__div##letter##c3)(T a, T b, T c, T d) {                                                \
    T##2 z = {a, b}, w = {c, -d};                                                                  \
    if (c == 0 && d == 0)                                                                          \
      return z * __builtin_copysign##f(INFINITY, c);                                               \
    if (is_infinite_##T(z) && is_finite_##T(w))                                                    \
      return times_##T(direction_##T(z), w) * (T)INFINITY;                                         \
    if (is_finite_##T(z) && is_infinite_##T(w))                                                    \
      return times_##T(scaled_##T(z, -1), direction_##T(w)) * (T)0;                                \
    int above = exponent_##T(z), below = exponent_##T(w);                                          \
    w = scaled_##T(w, -below);                                                                     \
    T##2 quotient = times_##T(scaled_##T(z, -above), w) / (w.x * w.x + w.y * w.y);                 \
    return scaled_##T(quotient, above - below);                                                    \
  }

COMPLEX(float, s, f)
COMPLEX(double, d, )
