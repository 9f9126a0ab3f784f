// Work-items that store neighbouring bytes do not disturb each other, whatever the device lacks.
// DEFINE: %{launch} = --global=8 --local=8 zeros:u8:8 --print zeros:i16:8 --print
// RUN: %check-run %s --api=vulkan -- %{launch}
// RUN: %check-run %s --api=vulkan \
// RUN:   --vulkan='--lacks=storageBuffer8BitAccess --lacks=storageBuffer16BitAccess' -- %{launch}
// RUN: %check-run %s --api=vulkan --vulkan='--lacks=shaderInt8 --lacks=shaderInt16' -- %{launch}
// RUN: %check-run %s --api=vulkan --vulkan='--lacks=shaderInt8 --physical-storage-buffers' -- %{launch}

// RUN: %clang --target=spirv64 -O2 -emit-llvm -c %s -o %t.bc
// RUN: %sprig --target=vulkan --lacks=shaderInt8 --lacks=shaderInt16 %t.bc -o - | %spirv-dis \
// RUN:   | FileCheck %s --check-prefix=WORDS --implicit-check-not=Int8 --implicit-check-not=Int16
// WORDS: OpAtomicAnd
// WORDS: OpAtomicOr

// CHECK: k.0: 1 224 192 160 128 96 64 32
// CHECK: k.1: -8 -7 -6 -5 -4 -3 -2 -1
kernel void k(global uchar *bytes, global short *shorts) {
  local union {
    uchar bytes[12];
    uint words[3];
  } shared;
  uint i = get_local_id(0);
  shared.bytes[i] = 32 * (i + 1);
  shared.words[2] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&shared.words[2]);
  barrier(CLK_LOCAL_MEM_FENCE);
  bytes[i] = shared.bytes[7 - i] + (i == 0);
  shorts[i] = (char)(i - shared.bytes[8]);
}
