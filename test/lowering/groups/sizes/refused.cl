// DEFINE: %{refused} = not %sprig --target=vulkan -cl-std=CL2.0 -O0 --sub-group-sizes=8,8 %s -o %t.spv
#define SIZE(size) __attribute__((intel_reqd_sub_group_size(size)))

// RUN: %{refused} --kernel=odd 2>&1 | grep 'a power of two up to 128, and not 12'
SIZE(12) kernel void odd(global int *out) { *out = get_sub_group_id(); }

// RUN: %{refused} --kernel=tangled 2>&1 | grep 'a loop with several entries'
SIZE(16) kernel void tangled(global int *out) {
  int x = get_local_id(0);
  if (x & 1)
    goto inside;
  while (x < 100) {
    x += sub_group_non_uniform_reduce_add(1);
  inside:
    x++;
  }
  *out = x;
}

// RUN: %{refused} --kernel=indirect 2>&1 | grep 'has its address taken'
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
int up(int x) { return sub_group_reduce_max(x); }
int down(int x) { return sub_group_reduce_min(x); }
SIZE(16) kernel void indirect(global int *out) { *out = (*out ? &up : &down)(1); }

// An unknown device may have these sizes, so the kernels go on requiring them.
// RUN: %sprig --target=vulkan -cl-std=CL2.0 -O0 %s -o %t.spv --reflect=%t.json
// RUN: grep -c '"required_sub_group_size": 1[26]' %t.json | grep -x 3
