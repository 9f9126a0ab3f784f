// --report, as text and as JSON, on both targets. It leaves the module as it is.
// RUN: %sprig --report %s -o %t.spv | FileCheck %s --check-prefixes=CHECK,OPENCL
// RUN: %sprig %s -o %t.plain.spv && cmp %t.spv %t.plain.spv
// RUN: %sprig --report --target=vulkan %s -o %t.spv | FileCheck %s --check-prefixes=CHECK,VULKAN
// RUN: %sprig --report=json %s -o %t.spv | %python -m json.tool | FileCheck %s --check-prefix=JSON
// RUN: %clang --target=spirv64 -cl-std=CL1.2 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %opt -passes='sprig<report;out=%t.spv>' -disable-output %t.bc 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PLAIN
// RUN: not %sprig --report=xml %s 2>&1 | grep 'takes \[text|json\]'

__attribute__((noinline)) static float weigh(global const float *weights, int i) {
  float table[8];
  for (int j = 0; j < 8; j++)
    table[j] = weights[j] * (double)j / 3;
  return table[i & 7];
}

kernel void first(global float *out, global const float *weights, int count) {
  local uint bins[256];
  size_t id = get_local_id(0);
  bins[id] = count;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < count)
    out[id] = weigh(weights, ((local uchar *)bins)[id]);
}

kernel void second(global double *out, global int *a, local int *b, int which) {
  *(which ? a : (global int *)out) = b[1];
  out[1] += 1;
}

// CHECK-LABEL: kernel first
// CHECK-NEXT:    arguments: 3
// CHECK-NEXT:      out      global float*
// CHECK-NEXT:      weights  global float*
// CHECK-NEXT:      count    int
// CHECK-NEXT:    local memory: 1024 bytes
// CHECK-NEXT:    private memory: 32 bytes
// CHECK-NEXT:    peak live values: {{[1-9][0-9]?}}, before {{.*}} at {{.*}}report.cl:{{[0-9]+}}
// CHECK-NEXT:    divergent branches: 1
// CHECK-NEXT:      branch  between work-items at {{.*}}report.cl:23
// CHECK-NEXT:    pointer casts and demotions: 1
// OPENCL-NEXT:     [256 x i32]* to i8*  for getelementptr at {{.*}}report.cl:24
// VULKAN-NEXT:     local array 'first.bins' as integers  accessed as i32 and as i8 at {{.*}}:24
// CHECK-NEXT:    capabilities:
// CHECK:           Float64 {{.*}} double at {{.*}}report.cl:14

// CHECK-LABEL: kernel second
// CHECK:           b      local int*
// CHECK:         local memory: 0 bytes
// CHECK:         divergent branches: 0
// VULKAN:          store of i32 behind a branch  its pointer may lead to buffer 'second.out' or buffer 'second.a'
// CHECK:           Float64 {{.*}} at {{.*}}report.cl:2{{[79]}}

// JSON:      "name": "first",
// JSON-NEXT: "local_bytes": 1024,
// JSON-NEXT: "private_bytes": 32,
// JSON:      "divergent_branches": [
// JSON:      "line": 23,

// PLAIN: kernel first
// PLAIN: branch  between work-items in first
