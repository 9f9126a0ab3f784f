// The headers' maths, intrinsics, atomics and halves, in a kernel that includes no host header.
// RUN: %check-run %s -- --global=4 --local=4 zeros:f32:16 --print zeros:i32:14 --print buffer:f32:2.25,-3.5,12,0
// CHECK: k.0: 1.5 4 5.0625 1.5 0.75 -0.5 -3 1 -3.5 2.25 3.5 0.5 9 -7.875 2.25 -1.25
// CHECK: k.1: 4 4 8 2 -4 1 7 -3 1 1 15 -1 -5 2
#include <cuda_fp16.h>

static_assert(alignof(float4) == 16 && sizeof(float3) == 12 && alignof(char2) == 2 &&
                  alignof(double4) == 16,
              "");
static_assert(sizeof(sqrt(1.0f)) == 4 && sizeof(sqrt(1)) == 8 && sizeof(pow(1.0f, 1.0)) == 8, "");

// Programs for older GPUs bring their own.
__device__ double atomicAdd(double *, double);

extern "C" __global__ void __launch_bounds__(64) k(float *f, int *n, const float4 *in) {
  unsigned t = threadIdx.x;
  atomicAdd(f + 12, in->x);
  atomicAdd(n + 8, t == 2);
  atomicInc((unsigned *)n + 9, 2);
  atomicOr_block(n + 10, 1 << t);
  atomicMin(n + 11, (int)t - 1);
  if (t)
    return;
  float4 v = __ldg(in);
  auto square = [=](int x) { return x * x; };
  f[0] = std::sqrt(v.x);
  f[1] = sqrt((float)square(v.z / 3));
  f[2] = pow(v.x, 2);
  f[3] = fmod(-v.y, 2.0f);
  int exponent;
  f[4] = frexp(v.z, &exponent);
  float whole, sine, cosine;
  f[5] = modf(v.y, &whole);
  f[6] = whole;
  sincosf(v.w, &sine, &cosine);
  f[7] = sine + cosine;
  f[8] = min(v.y, 1);
  f[9] = max(v.x, v.w / v.w);
  f[10] = abs(v.y);
  f[11] = rsqrt(v.z / 3) + .25f - .25f * __saturatef(v.z);
  half2 h = __floats2half2_rn(v.x, v.y);
  f[13] = h.x * h.y;
  f[14] = __high2float(__lowhigh2highlow(h));
  f[15] = __hadd(h.x, h.y);
  n[0] = exponent;
  n[1] = __popc(__float2int_rd(v.x) + 13);
  n[2] = __mul24(exponent, 2);
  n[3] = __float2int_rn(v.x + .25f);
  n[4] = __half2int_rd(h.y);
  n[5] = isnan(v.w / v.w);
  n[6] = atomicCAS(n + 7, 0, 5) + atomicExch(n + 7, -3) + 2;
  n[12] = __dp4a(make_char4(-1, 2, 0, exponent), make_char4(9, 1, 1, 0), 2);
  n[13] = min(-exponent, 2u);
}
