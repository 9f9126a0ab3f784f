// 64-bit division by a variable comes from the library. The operands have every length.
// RUN: %check-case %s --groups=64 --group-size=64 --size=131072
// RUN: %sprig --target=vulkan -O2 %s -o %t.spv
// RUN: %spirv-dis %t.spv | FileCheck %s --implicit-check-not='{{Op[US](Div|Mod|Rem) %ulong}}'
// CHECK: OpFunctionCall %ulong %__sprig_udiv_i64

kernel void k(global ulong *out, global const ulong *in) {
  uint id = get_global_id(0);
  ulong x = (in[id % 29] * (id | 1) | 1UL << 63) >> id % 64;
  ulong y = (in[id % 31] * (id | 1) | 1UL << 63) >> id / 64;
  // A multiple of the divisor, and its neighbours, are where an estimate would go wrong.
  if (id % 5 < 3)
    x = y * (x >> 1 >> (63 - id / 64)) + id % 5 - 1;
  long a = id & 1 ? -x : x, b = (id & 2 ? -y : y) ^ (x == 1UL << 63) << 1;
  out[4 * id] = x / y;
  out[4 * id + 1] = (x + 1) % y;
  out[4 * id + 2] = a / b;
  out[4 * id + 3] = (long)((ulong)a ^ 2) % b;
}
