// OpenCL's SPIR-V need not say whether an image's integers are signed, and Vulkan must know.
// REQUIRES: vulkan, llvm-22
// DEFINE: %{unsigned} = --kernel=k zeros:i32:3 --print buffer:u8:200,100 --image=2d:2,1:r:unsigned_int8 \
// DEFINE:   zeros:u16:1 --image=2d:1,1:r:unsigned_int16 --print
// DEFINE: %{signed} = --kernel=k zeros:i32:3 --print buffer:i8:-56,100 --image=2d:2,1:r:signed_int8 \
// DEFINE:   zeros:i16:1 --image=2d:1,1:r:signed_int16 --print
// DEFINE: %{as-clvk} = %aliases/llvm-spirv -r %t.spv -o %t.bc && %aliases/clspv -x ir -arch=spir64 %t.bc
// UNSIGNED: k.0: 200 100 2
// UNSIGNED: k.2: 40000
// SIGNED:   k.0: -56 100 2
// SIGNED:   k.2: -11200

// Sprig's own modules keep the sign, without a later SPIR-V, and ask nothing of the host.
// RUN: %sprig --spirv-max-version=1.0 -DSIGN=ui -DTEXEL=uint4 %s -o %t.spv
// RUN: %sprig --target=vulkan %t.spv -o %t.vulkan.spv
// RUN: %spirv-dis %t.vulkan.spv | not grep ChannelDataType
// RUN: %sprig-run %t.vulkan.spv %{unsigned} | FileCheck %s --check-prefix=UNSIGNED
// RUN: %{as-clvk} -o %t.vulkan.spv
// RUN: %sprig-run %t.vulkan.spv %{unsigned} | FileCheck %s --check-prefix=UNSIGNED
// RUN: %sprig -DSIGN=i -DTEXEL=int4 %s -o - | %sprig --target=vulkan - -o %t.vulkan.spv
// RUN: %sprig-run %t.vulkan.spv %{signed} | FileCheck %s --check-prefix=SIGNED

// In llc's, the format decides. The validation layers would also check the access that does not run.
// DEFINE: %{either} = %build/bin/sprig-run %t.vulkan.spv %{unsigned} %{signed} \
// DEFINE:   | FileCheck %s --check-prefixes=UNSIGNED,SIGNED
// RUN: %clang --target=spirv64 -O2 -DSIGN=ui -DTEXEL=uint4 -c -emit-llvm %s -o - | llc -O0 -filetype=obj -o %t.spv
// RUN: %sprig --target=vulkan --verify-each %t.spv -o %t.vulkan.spv && %{either}
// RUN: %{as-clvk} -o %t.vulkan.spv && %{either}
#define JOIN(a, b) a##b
#define WITH_SIGN(name, sign) JOIN(name, sign)
constant sampler_t nearest = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void k(global int *out, read_only image2d_t in, write_only image2d_t to) {
  TEXEL first = WITH_SIGN(read_image, SIGN)(in, (int2)(0, 0));
  out[0] = first.x;
  out[1] = WITH_SIGN(read_image, SIGN)(in, nearest, (int2)(5, 0)).x;
  out[2] = get_image_width(in);
  WITH_SIGN(write_image, SIGN)(to, (int2)(0, 0), first * 200);
}
