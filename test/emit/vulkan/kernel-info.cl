// What clvk needs to answer OpenCL's queries about a kernel. The qualifiers are OpenCL's numbers.
// RUN: %aliases/clspv -cl-std=CL3.0 -cl-kernel-arg-info %s -o %t.spv
// RUN: %spirv-dis %t.spv | FileCheck %s
// RUN: %sprig --target=vulkan -cl-std=CL3.0 --kernel-info %s -o %t.spv
// RUN: %if vulkan %{ %sprig-run %t.spv --kernel=k buffer:i32:7,1 --print zeros:i32:1 local:4 u32:1 \
// RUN:   | FileCheck %s --check-prefix=RESULT %}
// RUN: %sprig --target=vulkan -cl-std=CL3.0 %s -o - | %spirv-dis | not grep -E 'count_t|VariableSize'
// RESULT: k.0: 8 1

// CHECK-DAG: OpString "vec_type_hint(uint4) work_group_size_hint(4,2,1)"
// CHECK-DAG: OpString "vec_type_hint(char) reqd_work_group_size(2,1,1)"
// CHECK-DAG: [[POINTER:%[0-9]+]] = OpString "int*"
// CHECK-DAG: [[COUNT:%[0-9]+]] = OpString "count_t"
// CHECK-DAG: [[IMAGE:%[0-9]+]] = OpString "image2d_t"
// CHECK: ArgumentInfo %{{[0-9]+}} [[POINTER]] %uint_4507 %uint_4515 %uint_2{{$}}
// CHECK: ArgumentInfo %{{[0-9]+}} [[POINTER]] %uint_4509 %uint_4515 %uint_1{{$}}
// CHECK: ArgumentInfo %{{[0-9]+}} [[POINTER]] %uint_4508 %uint_4515 %uint_4{{$}}
// CHECK: ArgumentInfo %{{[0-9]+}} [[COUNT]] %uint_4510 %uint_4515 %uint_0{{$}}
// CHECK: ArgumentInfo %{{[0-9]+}} [[IMAGE]] %uint_4507 %uint_4513 %uint_0{{$}}
// CHECK: {{WorkgroupVariableSize|42}} %k_tile %uint_400
// CHECK-NOT: WorkgroupVariableSize
typedef uint count_t;

__attribute__((vec_type_hint(uint4), work_group_size_hint(4, 2, 1)))
kernel void k(global int *restrict out, constant int *in, volatile local int *spare, count_t n) {
  local int tile[100];
  *spare = *in + n;
  tile[out[1]] = out[0] + *spare;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = tile[n];
}

__attribute__((vec_type_hint(char), reqd_work_group_size(2, 1, 1)))
kernel void paint(write_only image2d_t to) { write_imagef(to, (int2)0, 1.0f); }
