// A shift by the width or more gives what it does on NVIDIA's GPUs.
// RUN: %check-run %s -- --global=3 zeros:i32:9 --print buffer:u32:31,32,33 i32:-7
// CHECK: k.0: -2147483648 1 -1 0 0 -1 0 0 -1
extern "C" __global__ void k(int3 *out, const unsigned *amounts, int x) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, n = amounts[i];
  out[i] = make_int3((unsigned)x << n, (unsigned)x >> n, x >> n);
}
