// sprig-run gives a kernel what its reflection asks for, or names what stands in the way.
// REQUIRES: vulkan-driver
// RUN: %sprig --target=vulkan -cl-std=CL3.0 --non-uniform --sub-group-sizes=8,256 %s --reflect=%t.json -o %t.spv
// RUN: FileCheck %s --check-prefix=JSON --input-file=%t.json
// DEFINE: %{run} = env LP_NATIVE_VECTOR_WIDTH=256 %sprig-run %t.spv
// DEFINE: %{refused} = not %{run} 2>&1

// JSON: {"name": "eight", {{.*}} "required_sub_group_size": 8
// JSON: {"kind": "sub_groups", "required_size": 8, "operations": 5}
// RUN: %{run} --kernel=eight --global=16 --local=16 zeros:u32:1 --print | grep 'eight.0: 8$'
// RUN: %{refused} --kernel=eight --global=4,2 --local=4,2 zeros:u32:1 | grep 'requires full sub-groups of 8'
__attribute__((intel_reqd_sub_group_size(8))) kernel void eight(global uint *out) {
  *out = sub_group_reduce_add(1u);
}

// RUN: %{refused} --kernel=wide --global=256 zeros:u32:1 | grep 'wide requires sub-groups of 256, and those of'
__attribute__((intel_reqd_sub_group_size(256))) kernel void wide(global uint *out) {
  *out = get_max_sub_group_size();
}

// The array that a reduction uses counts too.
// JSON: {"name": "roomy"
// JSON: {"kind": "local_memory", "size": 1424}
// RUN: %{run} --kernel=roomy --global=4 zeros:i32:1 --print local:4 | grep 'roomy.0: 12$'
// RUN: %{refused} --kernel=roomy zeros:i32:1 local:1000000 | grep 'roomy needs 1001424 bytes of local memory'
kernel void roomy(global int *out, local int *more) {
  local int own[100];
  own[get_local_id(0)] = 1;
  *more = 2;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = work_group_reduce_add(own[3 - get_local_id(0)] + *more);
}

// --non-uniform alone gives the whole of an offset.
// RUN: %{run} --kernel=ids --global=3 --offset=3 zeros:u64:3 --print | grep 'ids.0: 303 304 305$'
// RUN: %{run} --kernel=ids --global=1 --offset=4294967295 zeros:u64:1 --print | grep 'ids.0: 433791696795$'
// RUN: %{refused} --kernel=ids --global=4 --offset=4294967294 zeros:u64:4 | grep 'ids have 32 bits on Vulkan'
kernel void ids(global ulong *out) {
  out[get_global_linear_id()] = 100 * get_global_offset(0) + get_global_id(0);
}

// A buffer past the real limit is more than the device allocates, so the module gets a lower one.
// RUN: %spirv-dis %t.spv | sed 's/OpConstant %%uint 2147483648/OpConstant %%uint 16/' \
// RUN:   | spirv-as --target-env vulkan1.1 - -o %t.low.spv
// RUN: %sprig-run %t.low.spv --kernel=bytes zeros:u8:16
// RUN: not %sprig-run %t.low.spv --kernel=bytes zeros:u8:17 2>&1 \
// RUN:   | grep 'argument 0 (p) of bytes has 17 bytes, and bytes can reach only 16'
kernel void bytes(global uchar *p) { p[get_global_id(0)] = 1; }

// RUN: %{refused} --kernel=bytes null --kernel=other | grep "has no kernel named 'other'"
// RUN: %{refused} --kernel=bytes null --spec=99:i32:1 | grep 'has no specialization constant 99'
// RUN: %{refused} --kernel=bytes null --variable=none:i32:1 | grep "has no variable 'none'"
// RUN: not %sprig --target=vulkan -cl-std=CL3.0 --first-spec-id=4294967295 %s -o %t.none 2>&1 \
// RUN:   | grep 'leaves too few ids'
