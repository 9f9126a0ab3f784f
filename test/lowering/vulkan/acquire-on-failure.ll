; A cmpxchg that acquires only when it fails still orders what follows. 322 is Acquire on Vulkan's
; buffers and local memory, and 770 on OpenCL's. With no scope given, the scope is 1: the device.
; RUN: %sprig --target=vulkan %s -S -o - | FileCheck %s --check-prefix VULKAN
; RUN: %sprig %s -S -o - | FileCheck %s --check-prefix OPENCL
; VULKAN: OpDecorate %k_data Coherent
; VULKAN: OpAtomicCompareExchange {{.*}} %uint_1 %uint_322 %uint_322
; OPENCL: OpAtomicCompareExchange {{.*}} %uint_1 %uint_770 %uint_770
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %flag, ptr addrspace(1) %data) {
  %p = cmpxchg ptr addrspace(1) %flag, i32 0, i32 0 monotonic acquire
  %v = load i32, ptr addrspace(1) %data
  %q = getelementptr i32, ptr addrspace(1) %data, i32 1
  store i32 %v, ptr addrspace(1) %q
  ret void
}
