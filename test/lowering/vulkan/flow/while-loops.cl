// Loops that LLVM rotates, with no trips and with a different number in each work-item.
// RUN: %check-case --api=vulkan --groups=2 --group-size=8 --size=1024 --clang=-fno-unroll-loops %s
#define MIX(i) sum = sum * 31 + in[(i) & 63]

// Each loop has bounds of its own, or LLVM would merge the tests before them.
#define LOOP(...)                                                                                  \
  {                                                                                                \
    int n = (int)(in[next++] >> 3 & 7) - 2, m = (int)(in[next++] >> 9 & 7) - 2;                    \
    uint count = n + 2;                                                                            \
    __VA_ARGS__;                                                                                   \
    *out++ = sum;                                                                                  \
  }

kernel void k(global uint *out, global const uint *in) {
  uint next = get_global_id(0), sum = 1;
  out += 15 * next;
  LOOP(for (int i = 0; i < n; i++) MIX(i))
  LOOP(for (int i = m; i < n; i++) MIX(i))
  LOOP(for (int i = n; i > m; i--) MIX(i))
  LOOP(for (int i = m; i <= n; i += 3) MIX(i))
  LOOP(uint last = 99; for (uint i = 0; i < count; i += 2) last = MIX(i) ^ i; sum += last)
  LOOP(for (uint i = count; i != 0; i--) MIX(i))
  LOOP(if (m > 0) for (int i = 1; i < n; i++) MIX(i))
  LOOP(for (int i = 0; i < n; i++) for (int j = i; j < m; j++) MIX(i * j))
  LOOP(for (int i = 0; i < n && in[i] % 5 != m; i++) MIX(i))
  LOOP(for (size_t i = next & 3; i < count; i++) MIX(i))
  LOOP(uint last; for (int i = 0; i < 5; i++) last = MIX(i + n) >> i; sum -= last)
  LOOP(uint3 v = 0; for (uint i = 0; i < count; i++) v += v.yzx + in[i]; sum ^= v.x + v.y * v.z)
  LOOP(for (int i = 0; i < n; i++) MIX(i + 100 / n))
  LOOP(for (int i = 6; i != 0; i -= 2) for (int j = 0; j < 3 && j != m; j++) MIX(i * j))
}
