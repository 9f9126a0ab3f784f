// A choice among buffers needs no 64-bit integers, and loads from a table's pointer share a branch.
// RUN: %check-run %s --api=vulkan --vulkan=--lacks=shaderInt64 --check-prefix=STEPS \
// RUN:   --clang=-DSTEPS -- zeros:i32:4 --print iota:i32:4 --print i32:3 u32:4 zeros:i32:1 --print
// RUN: %check-run %s --api=vulkan --check-prefix=TABLE -- zeros:i32:4 --print iota:i32:8 \
// RUN:   iota:i32:8 i32:1
// RUN: %sprig --target=vulkan %s -S -o - | grep OpSwitch | count 1

#ifdef STEPS
// STEPS: k.0: 3 5 7 9
// STEPS: k.1: 1 3 5 7
// STEPS: k.4: 1
kernel void k(global int *a, global int *b, int rounds, uint n, global int *is_even) {
  global int *from = b + n, *to = a + n; // from their ends
  for (int round = 0; round < rounds; round++) {
    for (int i = -(int)n; i < 0; i++)
      to[i] = from[i] + (round == 1 ? (int)n + i : round / 2 + 1);
    global int *old = from;
    from = to;
    to = old;
  }
  *is_even = from - n == a;
}
#else
// TABLE: k.0: 9 0 0 0
kernel void k(global int *out, global const int *a, global const int *b, int i) {
  global const int *volatile table[] = {a + 1, b + 3};
  global const int *row = table[i];
  *out = row[-1] + row[0] + row[i];
}
#endif
