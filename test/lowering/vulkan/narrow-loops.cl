// Counters that LLVM widens, and those of size_t with a 32-bit bound, need no 64-bit integers.
// RUN: %sprig %s --target=vulkan --lacks=shaderInt64 -o %t.spv
// RUN: %check-run %s -- --global=1 zeros:i32:10 --print iota:i32:12 \
// RUN:   i32:2 i32:11 i32:3 u32:4294967295
// CHECK: k.0: 55 15 65 18 11 55 7 165 7 2
#define SUM(slot, ...)                                                                             \
  {                                                                                                \
    int sum = 0;                                                                                   \
    __VA_ARGS__ sum += x[i];                                                                       \
    out[slot] = sum;                                                                               \
  }

kernel void k(global int *out, global const int *x, int m, int n, int step, uint huge) {
  SUM(0, for (int i = 0; i < n; i++))
  SUM(1, for (int i = m; i < n; i += step))
  SUM(2, for (int i = n; i >= m; i--))
  SUM(3, for (size_t i = get_global_id(0); i < (uint)n; i += 3 * (uint)get_global_size(0)))
  SUM(4, for (size_t i = (uint)n - 4; i > 0; i >>= 1))
  SUM(5, _Pragma("unroll 4") for (int i = 0; i < n; i++))
  size_t least = huge < get_global_size(0) ? 0 : (uint)(m + step);
  SUM(6, for (size_t i = 1; i < least; i *= 2))
  SUM(7, for (int j = 0; j < n - 1; j++) for (int i = 0; i <= j; i++))

  int found = 0;
  while (found < n && x[found] != 7)
    found++;
  out[8] = found;

  // The second step passes 2^32, and must end the loop.
  int rounds = 0;
  for (size_t i = (uint)m; i < huge && rounds < 9; i += huge - 4)
    rounds++;
  out[9] = rounds;
}
