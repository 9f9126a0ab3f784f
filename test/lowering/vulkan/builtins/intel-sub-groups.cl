// cl_intel_subgroups on Vulkan. Each work-item counts the results that are right.
// REQUIRES: llvm-22
// DEFINE: %{launch} = --global=16 --local=16 zeros:i32:16 --print iota:u32:256 iota:u16:256 \
// DEFINE:   iota:u8:256 iota:u64:256 zeros:u32:256
// RUN: %sprig %s --target=vulkan -o %t.spv
// RUN: %if vulkan %{ %sprig-run %t.spv %{launch} | FileCheck %s %}
// RUN: %sprig %s --target=vulkan -O0 -cl-std=CL3.0 --lacks=shaderInt8 -o %t.spv
// RUN: %if vulkan %{ %sprig-run %t.spv %{launch} | FileCheck %s %}
// CHECK: k.0: 15 15 15 15 15 15 15 15 15 15 15 15 15 15 15 15

// RUN: not %sprig %s --target=vulkan -DIMAGE -o %t.spv 2>&1 | grep 'error: .*intel_sub_group_block_read'
// RUN: not %sprig %s -o %t.spv 2>&1 | grep 'error: no macros'
#if !defined(cl_intel_subgroups) || !defined(cl_intel_subgroups_char) ||                           \
    !defined(cl_intel_subgroups_short) || !defined(cl_intel_subgroups_long)
#error no macros
#endif

kernel void k(global int *out, global const uint *ui, global const ushort *us,
              global const uchar *uc, global const ulong *ul, global uint *scratch) {
  local uint shared[64];
  uint id = get_sub_group_local_id(), size = get_max_sub_group_size();
  int right = intel_sub_group_shuffle(10 * id, size - 1 - id) == 10 * (size - 1 - id);
  right += intel_sub_group_shuffle_xor((float8)id, 1).s7 == (id ^ 1);
  right += intel_sub_group_shuffle_down(id, id + size, 3) == id + 3;
  right += intel_sub_group_shuffle_up((long)id - size, (long)id, 2) == (long)id - 2;
  right += intel_sub_group_reduce_max((short)-id) == 0;
  right += intel_sub_group_broadcast((uchar)(id + 5), 1) == 6;

  uint8 ids = id + size * (uint8)(0, 1, 2, 3, 4, 5, 6, 7);
  right += intel_sub_group_block_read(ui + 4) == 4 + id;
  right += all(intel_sub_group_block_read8(ui) == ids);
  right += all(intel_sub_group_block_read_ui2(ui) == ids.s01);
  right += all(convert_uint4(intel_sub_group_block_read_us4(us + 2)) == 2 + ids.lo);
  right += intel_sub_group_block_read_uc16(uc).sf == id + 15 * size;
  right += all(convert_uint2(intel_sub_group_block_read_ul2(ul)) == ids.s01);

  global uint *own = scratch + 8 * size * get_sub_group_id();
  local uint *own_shared = shared + 2 * size * get_sub_group_id();
  intel_sub_group_block_write4(own, ids.lo);
  intel_sub_group_block_write_uc2((global uchar *)(own + 4 * size), convert_uchar2(ids.s01));
  intel_sub_group_block_write2(own_shared, ids.s01);
  barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  right += own[4 * id + 3] == 4 * id + 3;
  right += ((global uchar *)(own + 4 * size))[2 * id + 1] == 2 * id + 1;
  right += own_shared[2 * id + 1] == 2 * id + 1;
  out[get_global_id(0)] = right;
}

#ifdef IMAGE
kernel void image(global uint *out, read_only image2d_t in) {
  *out = intel_sub_group_block_read(in, (int2)0);
}
#endif
