// Tests of overlap, and memmove, are right for one buffer passed twice, and for two buffers, even
// if the host says nothing about which they are. Without reflection sprig-run is such a host.
// DEFINE: %{launches} = --kernel=sums iota:u32:8 --print same:0 i32:8 \
// DEFINE:   --kernel=move iota:u32:10 --print same:0 u32:8 \
// DEFINE:   --kernel=move zeros:u32:4 --print iota:u32:4 u32:3 \
// DEFINE:   --kernel=apart iota:u32:5 --print same:0 u32:4 \
// DEFINE:   --kernel=either iota:u32:5 --print same:0 same:0 u32:4 \
// DEFINE:   --kernel=back zeros:u32:1 --print buffer:u32:7 u32:1 \
// DEFINE:   --kernel=count zeros:u32:1 --print zeros:u32:4 u32:3
// RUN: %check-run %s -- %{launches}
// RUN: %check-run %s --api=vulkan --vulkan=--no-reflection -- %{launches}
// RUN: %check-run %s --api=vulkan --vulkan=--no-reflection --clang=--target=spirv32 -- %{launches}

// LLVM guards its faster form of this loop with a test of overlap.
// CHECK: sums.0: 0 5 7 8 9 9 9 9
kernel void sums(global uint *sum, global uint *out, int n) {
  for (int i = 1; i < n; i++) {
    sum[i] = sum[i - 1] + 10;
    out[i] = sum[i] / 2;
  }
}

// CHECK: move.0: 0 0 1 2 3 4 5 6 7 9
// CHECK: move.0: 0 0 1 2
kernel void move(global uint *a, global uint *b, uint n) { __builtin_memmove(a + 1, b, n * 4); }

void copy(global uint *to, global uint *from, uint n, bool backwards) {
  for (uint i = 0; i < n; i++)
    to[backwards ? n - 1 - i : i] = from[backwards ? n - 1 - i : i];
}

// The form of test that LLVM's vectorizer makes.
// CHECK: apart.0: 0 0 1 2 3
kernel void apart(global uint *a, global uint *b, uint n) {
  copy(a + 1, b, n, (size_t)(a + 1) - (size_t)b < 4 * n);
}

// CHECK: either.0: 0 0 1 2 3
kernel void either(global uint *a, global uint *b, global uint *c, uint n) {
  global uint *to = (n & 4 ? a : b) + 1;
  copy(to, c, n, to > c && to < c + n);
}

// An integer that is tested still leads back to its own buffer.
// CHECK: back.0: 7
kernel void back(global uint *a, global uint *b, uint n) {
  size_t to = (size_t)a, from = (size_t)b;
  if (to < from || to >= from + 4 * n || n)
    *(global uint *)to = *(global uint *)(from + 4 * (n - 1));
}

__attribute__((noinline)) uint steps(global uint *p, size_t end) {
  uint n = 0;
  while (n < 9 && (size_t)(p + n) < end)
    n++;
  return n;
}

// An address that arrives as an integer is in order with those of its own buffer.
// CHECK: count.0: 3
kernel void count(global uint *a, global uint *b, uint n) {
  if (a != b)
    *a = steps(b, (size_t)(b + n));
}
