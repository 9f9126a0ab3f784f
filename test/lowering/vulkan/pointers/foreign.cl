// A pointer that can only be the host's is refused, however it arrives.
// DEFINE: %{refused} = not %sprig --target=vulkan -cl-std=CL2.0 -w %s -o %t.spv 2>&1
// DEFINE: %{why} = grep 'following a pointer from the host needs --physical-storage-buffers'
// RUN: %{refused} --kernel=loop | %{why}
// RUN: %{refused} --kernel=least | %{why}
// RUN: %{refused} --kernel=shared | %{why}
// RUN: %{refused} --kernel=helper | %{why}
// RUN: %{refused} --kernel=helper -O0 | %{why}
// RUN: %{refused} --kernel=halves | %{why}
// RUN: %{refused} --kernel=fixed | %{why}

// One that may also be the kernel's own is checked, and a foreign one traps.
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 --vulkan=--kernel=append -- \
// RUN:   --kernel=append buffer:u64:0,5 buffer:i32:-1 --print \
// RUN:   --kernel=append buffer:u64:4096,5 buffer:i32:-1 --print
// CHECK: append.1: 5
// CHECK: append.1: -1

// A size from the host beside a pointer in a struct makes nothing foreign.
// RUN: %sprig --target=vulkan -O0 -cl-std=CL2.0 -w --kernel=span --print-after=pointers %s -o %t.spv 2>&1 \
// RUN:   | not grep llvm.trap

kernel void loop(ulong address, global int *out, int n) {
  for (int i = 0; i < n; i++, address += 16)
    *out += *(int *)address;
}

kernel void least(ulong a, ulong b, global int *out) { *out = *(int *)min(a, b); }

kernel void shared(global ulong *table, global int *out, local ulong *copy) {
  copy[get_local_id(0)] = table[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = *(int *)copy[0];
}

__attribute__((noinline)) ulong fetch(global ulong *table) { return table[1]; }
kernel void helper(global ulong *table, global int *out) { *out = *(int *)fetch(table); }

kernel void halves(uint high, uint low, global int *out) { *out = *(int *)upsample(high, low); }

kernel void fixed(global int *out) { *out = *(global int *)4096; }

typedef struct Node {
  global struct Node *next;
  int value;
} Node;

kernel void append(global Node *head, global int *out) {
  global Node *last = head;
  while (last->next)
    last = last->next;
  *out = last->value;
  last->next = head;
}

typedef struct {
  global int *start;
  ulong count;
} Span;

void clear(Span *span) {
  for (ulong i = 0; i < span->count; i++)
    span->start[i] = 0;
}

kernel void span(global int *data, ulong count) { clear(&(Span){data, count}); }
