// One maths function a kernel, on floats and on doubles, for gpu.py.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define UNARY_ON(T, name, f) \
  kernel void name(global T *p) { size_t i = get_global_id(0); p[i] = f(p[i]); }
#define BINARY_ON(T, name, f) \
  kernel void name(global T *p, global T *q) { size_t i = get_global_id(0); p[i] = f(p[i], q[i]); }
#define UNARY(f) UNARY_ON(float, f##_f, f) UNARY_ON(double, f##_d, f)
#define BINARY(f) BINARY_ON(float, f##_f, f) BINARY_ON(double, f##_d, f)

#define divide(a, b) ((a) / (b))
#define fma2(a, b) fma(a, b, a)

UNARY(exp) UNARY(exp2) UNARY(log) UNARY(log2) UNARY(log1p) UNARY(erf) UNARY(round)
UNARY(sin) UNARY(cos) UNARY(tan) UNARY(tanh) UNARY(atan) UNARY(acos)
UNARY(sqrt) UNARY(rsqrt) UNARY(cbrt)
BINARY(pow) BINARY(divide) BINARY(fma2) BINARY(atan2) BINARY(fmod) BINARY(hypot) BINARY(fmin)
