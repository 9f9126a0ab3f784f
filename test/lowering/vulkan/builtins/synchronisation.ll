; Scopes: 1 device, 2 work-group, 3 sub-group. Semantics: 2 acquire, 4 release, 8 both, and for
; storage 64 buffers, 256 work-group, 2048 images.
; RUN: %opt -S -passes='sprig-direct-builtins<target=vulkan;verify-each>' %s | FileCheck %s
target triple = "spirv64-unknown-unknown"

define spir_kernel void @barriers(i32 %flags) {
; CHECK-LABEL: @barriers
; CHECK-NEXT: ControlBarrier(i32 2, i32 2, i32 264)
  call spir_func void @_Z7barrierj(i32 1)
; CHECK-NEXT: ControlBarrier(i32 2, i32 2, i32 0)
  call spir_func void @_Z7barrierj(i32 0)
; CHECK-NEXT: ControlBarrier(i32 2, i32 2, i32 2376)
  call spir_func void @_Z7barrierj(i32 %flags)
; CHECK-NEXT: ControlBarrier(i32 2, i32 1, i32 72)
  call spir_func void @_Z18work_group_barrierj12memory_scope(i32 2, i32 3)
; CHECK-NEXT: ControlBarrier(i32 3, i32 3, i32 264)
  call spir_func void @_Z17sub_group_barrierj(i32 1)
; CHECK-NEXT: ControlBarrier(i32 2, i32 1, i32 328)
  call spir_func void @_Z22__spirv_ControlBarrieriii(i32 2, i32 0, i32 912)
; CHECK-NEXT: MemoryBarrier(i32 2, i32 66)
  call spir_func void @_Z14read_mem_fencej(i32 2)
; CHECK-NEXT: fence syncscope("device") seq_cst
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 2, i32 5, i32 2)
; A relaxed fence orders nothing.
  call spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32 2, i32 0, i32 2)
; CHECK-NEXT: ret void
  ret void
}

define spir_kernel void @atomics(ptr addrspace(1) %p) {
; CHECK-LABEL: @atomics
; CHECK-NEXT: %a = load atomic i32, ptr addrspace(1) %p syncscope("device") acquire
  %a = call spir_func i32 @__spirv_AtomicLoad(ptr addrspace(1) %p, i32 1, i32 520)
; CHECK-NEXT: %b = atomicrmw sub ptr addrspace(1) %p, i32 1 syncscope("workgroup") monotonic
  %b = call spir_func i32 @__spirv_AtomicIDecrement(ptr addrspace(1) %p, i32 2, i32 0)
; CHECK-NEXT: cmpxchg ptr addrspace(1) %p, i32 %b, i32 %a syncscope("device") acq_rel acquire
; CHECK-NEXT: %c = extractvalue
  %c = call spir_func i32 @__spirv_AtomicCompareExchange(ptr addrspace(1) %p, i32 1, i32 8, i32 2, i32 %a, i32 %b)
; CHECK-NEXT: store atomic i32 %c, ptr addrspace(1) %p syncscope("device") seq_cst
  call spir_func void @__spirv_AtomicStore(ptr addrspace(1) %p, i32 0, i32 16, i32 %c)
  ret void
}

declare spir_func void @_Z7barrierj(i32)
declare spir_func void @_Z17sub_group_barrierj(i32)
declare spir_func void @_Z18work_group_barrierj12memory_scope(i32, i32)
declare spir_func void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)
declare spir_func void @_Z14read_mem_fencej(i32)
declare spir_func void @_Z22atomic_work_item_fencej12memory_order12memory_scope(i32, i32, i32)
declare spir_func i32 @__spirv_AtomicLoad(ptr addrspace(1), i32, i32)
declare spir_func i32 @__spirv_AtomicIDecrement(ptr addrspace(1), i32, i32)
declare spir_func i32 @__spirv_AtomicCompareExchange(ptr addrspace(1), i32, i32, i32, i32, i32)
declare spir_func void @__spirv_AtomicStore(ptr addrspace(1), i32, i32, i32)
