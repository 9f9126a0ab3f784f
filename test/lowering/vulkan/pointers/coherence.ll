; Where a kernel orders memory, its plain accesses are Coherent, through device addresses too. A
; cmpxchg that acquires only when it fails orders memory as well.
; RUN: %sprig --target=vulkan %s -o - | %spirv-dis | FileCheck %s --check-prefix=BOUND
; RUN: %sprig --target=vulkan --physical-storage-buffers %s -o - | %spirv-dis \
; RUN:   | FileCheck %s --check-prefix=DEVICE --implicit-check-not=Volatile
; RUN: %check-run %s --api=vulkan --vulkan=--physical-storage-buffers -- zeros:i32:1 buffer:i32:4,0 --print
; BOUND: OpDecorate %k_data Coherent
; DEVICE: OpMemberDecorate [[BLOCK:%[_a-z0-9]+]] 0 Coherent
; DEVICE: [[POINTER:%.+]] = OpTypePointer PhysicalStorageBuffer [[BLOCK]]
; DEVICE: OpConvertUToPtr [[POINTER]]
; CHECK: k.1: 4 4
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %flag, ptr addrspace(1) %data) {
  cmpxchg ptr addrspace(1) %flag, i32 1, i32 2 monotonic acquire
  %value = load i32, ptr addrspace(1) %data
  %next = getelementptr i32, ptr addrspace(1) %data, i32 1
  store i32 %value, ptr addrspace(1) %next
  ret void
}
