// A conversion rounds, so a driver must not drop it along with the one that leads back.
// DEFINE: %{arguments} = -- --global=1 zeros:i32:8 --print buffer:i32:16777217 buffer:f32:1.0004882,2.75 buffer:f64:0x1.00000004p0
// RUN: %check-run %s %{arguments}
// RUN: %check-run %s --api=vulkan --vulkan=--lacks=shaderSignedZeroInfNanPreserveFloat32 %{arguments}
// RUN: %if recent-lavapipe && recent-spirv-tools %{ %check-run %s --driver=recent-lavapipe --vulkan=--has=shaderFloatControls2 %{arguments} %}
// CHECK: k.0: 16777216 16777216 1 2 1 1 16777216 1
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global int *out, global const int *i, global const float *f, global const double *d) {
  out[0] = (int)(float)*i;
  out[1] = (uint)(float)(uint)*i;
  out[2] = (float)(half)f[0] == 1;
  out[3] = (float)(int)f[1] * 4 - 6;
  float high = *d, low = *d - high;
  out[4] = high == 1;
  out[5] = low == 0x1p-30f;
  out[6] = convert_int2(convert_float2((int2)(*i))).y;
  out[7] = (double)(float)*i == 16777216;
}
