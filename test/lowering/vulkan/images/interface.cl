// The sets are in the order that clvk lays them out in, and the facts come before the scalars.
// RUN: %clang --target=spirv64 -O2 -cl-kernel-arg-info -emit-llvm -c %s -o %t.bc
// RUN: %sprig --target=vulkan --constants-in-buffer %t.bc -o %t.spv --reflect=%t.json
// RUN: %python -m json.tool %t.json > /dev/null
// RUN: FileCheck %s < %t.json
// RUN: %spirv-dis %t.spv | FileCheck %s --check-prefix=SPIRV
// RUN: not %sprig --target=vulkan --max-push-constants=4 %t.bc -o %t.spv 2>&1 | FileCheck %s --check-prefix=ROOM

// CHECK:      "shaderStorageImageWriteWithoutFormat"
// CHECK:      {"kind": "literal_sampler", "set": 0, "binding": 0, "mask": 18},
// CHECK-NEXT: {"kind": "literal_sampler", "set": 0, "binding": 1, "mask": 19},
// CHECK-NEXT: {"kind": "printf_text", "id": 0, "text": "\"%d\" %v3hd\n", "sizes": [4, 8]},
// CHECK-NEXT: {"kind": "constants", "set": 2, "binding": 0,
// CHECK-NEXT: {"kind": "printf_buffer", "set": 3, "binding": 0, "size": 1048576}
// CHECK:      {"kind": "sampled_image", "name": "in", "ordinal": 0, "set": 1, "binding": 0},
// CHECK-NEXT: {"kind": "scalar", "name": "i", "ordinal": 1, "offset": 12, "size": 4},
// CHECK-NEXT: {"kind": "sampler", "name": "s", "ordinal": 2, "set": 1, "binding": 1},
// CHECK-NEXT: {"kind": "storage_texel_buffer", "name": "out", "ordinal": 3, "set": 1, "binding": 2}], "facts": [
// CHECK-NEXT: {"kind": "sampler_mask", "ordinal": 2, "offset": 0, "size": 4},
// CHECK-NEXT: {"kind": "channel_order", "ordinal": 0, "offset": 4, "size": 4}]}

// The fourth operand is MayUsePrintf.
// SPIRV: Kernel %k %{{[0-9]+}} %uint_4 %uint_1
// ROOM: the formats of the images of 'k' need more than --max-push-constants

constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant short table[] = {3, 1, 4, 1, 5};

kernel void k(image3d_t in, int i, sampler_t s, write_only image1d_buffer_t out) {
  write_imagef(out, i, read_imagef(in, s, (int4)i) + read_imagef(in, edge, (int4)i));
  printf("\"%d\" %v3hd\n", get_image_channel_order(in), (short3)table[i]);
}
