// A list in global memory. One that the kernel builds needs no option; the host's needs addresses.
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 --vulkan=--kernel=own -- \
// RUN:   zeros:i32:1 --print zeros:u8:64 i32:4
// Lavapipe 26 loads from a uniform device address even in a branch that no work-item takes.
// RUN: %check-run %s --api=vulkan --clang=-cl-std=CL2.0 --skip-driver=recent-lavapipe \
// RUN:   --vulkan=--physical-storage-buffers -- --kernel=own zeros:i32:1 --print zeros:u8:64 i32:4
// CHECK: own.0: 4321

// DEFINE: %{refused} = not %sprig --target=vulkan %t.bc -o %t.spv
// RUN: %clang --target=spirv64 -cl-std=CL2.0 -O0 -emit-llvm -c %s -o %t.bc
// RUN: %{refused} --kernel=walk 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: %{refused} --kernel=copied 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: %{refused} --kernel=integer 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: %{refused} --kernel=unlink 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: following a pointer from the host needs --physical-storage-buffers

typedef struct Node {
  global struct Node *next;
  int value;
} Node;

int digits(global Node *node) {
  int sum = 0;
  for (; node; node = node->next)
    sum = 10 * sum + node->value;
  return sum;
}

kernel void own(global int *out, global Node *nodes, int count) {
  for (int i = 0; i < count; i++)
    nodes[i] = (Node){i ? &nodes[i - 1] : 0, i + 1};
  *out = digits(&nodes[count - 1]);
}

kernel void walk(global int *out, global Node *head) { *out = digits(head); }

kernel void copied(global int *out, global Node *head) {
  Node first = *head;
  *out = first.next->value;
}

kernel void integer(global int *out, ulong address) { *out = *(global int *)(address + 4); }

kernel void unlink(global Node *head) { head->next = head->next->next; }
