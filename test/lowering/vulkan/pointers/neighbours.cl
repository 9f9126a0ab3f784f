// An index's constant term joins the offset, where a driver sees which accesses are neighbours.
// RUN: %check-case --api=vulkan --group-size=8 --size=256 %s
// RUN: %check-case --api=vulkan --group-size=8 --size=256 --vulkan=--check=bounds %s
// RUN: %sprig --target=vulkan %s -S -o - | not grep OpBitwiseOr
// RUN: not %sprig --target=vulkan --check=bounds --lacks=shaderInt64 %s -o %t.spv 2>&1 | FileCheck %s
// CHECK: --check=bounds needs shaderInt64

kernel void k(global uint *out, global const uint *in) {
  int i = get_local_id(0);
  out[2 * i] = in[2 * i + 1];
  out[2 * i + 1] = in[2 * i];

  // These sums wrap round before they are extended.
  volatile uint far = i + 0x90000000;
  volatile uchar high = 250 + i % 4;
  out[16 + i] = in[far + 0x70000000] ^ in[(uchar)(high + 9)];
}
