// On Intel's GPUs clvk binds a texel buffer of BGRA bytes as RGBA, and the kernel swaps them back.
// RUN: %aliases/clspv -hack-mul-extended -hack-convert-to-float -hack-image1d-buffer-bgra \
// RUN:   -spv-version=1.3 %s -o %t.spv 2>&1 | count 0
// RUN: %spirv-dis %t.spv > %t.spvasm
// RUN: grep -c ChannelOrderPushConstant %t.spvasm | grep -x 2
// DEFINE: %{run} = %sprig-run %t.spv zeros:i32:4 --print buffer:u8:10,20,30,40 --image=1d_buffer:1:rgba:unorm_int8 \
// DEFINE:   zeros:u8:4 --image=1d_buffer:1:rgba:unorm_int8 --print | FileCheck %s --check-prefix
// RUN: %if vulkan %{ %{run} RGBA %}
// RGBA: k.0: 10 20 30 40
// RGBA: k.2: 0 51 255 102

// sprig-run has no BGRA, so let the module take the number of CL_RGBA for that of CL_BGRA.
// RUN: sed 's/OpConstant %uint 4278$/OpConstant %uint 4277/' %t.spvasm | spirv-as --target-env vulkan1.1 - -o %t.spv
// RUN: %if vulkan %{ %{run} BGRA %}
// BGRA: k.0: 30 20 10 40
// BGRA: k.2: 255 51 0 102

// RUN: %aliases/clspv %s -o - | %spirv-dis | not grep ChannelOrder
kernel void k(global int4 *out, read_only image1d_buffer_t in, write_only image1d_buffer_t to) {
  *out = convert_int4_rte(read_imagef(in, 0) * 255);
  write_imagef(to, 0, (float4)(0, 0.2f, 1, 0.4f));
}
