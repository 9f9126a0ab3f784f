; An operand takes its pointee from its uses.
; RUN: %opt -passes='print<sprig-types>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines
target triple = "spirv64"
%pair = type { i32, float }

; CHECK-LABEL: @uses:
; CHECK-NEXT: %loaded: i16, from an access through %loaded
; CHECK-NEXT: %stored: double, from an access through %stored
; CHECK-NEXT: %atomic: i64, from an access through %atomic
; CHECK-NEXT: %compared: i16, from an access through %loaded
; CHECK-NEXT: %builtin: <2 x i32>, from a builtin's use of %builtin
; CHECK-NEXT: %copied: i8, by default
define spir_kernel void @uses(ptr addrspace(1) %loaded, ptr addrspace(1) %stored, ptr addrspace(1) %atomic,
                              ptr addrspace(1) %compared, ptr addrspace(1) %builtin, ptr addrspace(1) %copied) {
  load i16, ptr addrspace(1) %loaded
  store double 1.0, ptr addrspace(1) %stored
  atomicrmw add ptr addrspace(1) %atomic, i64 1 monotonic
  icmp eq ptr addrspace(1) %compared, %loaded
  call spir_func <2 x float> @_Z5frexpDv2_fPU3AS1Dv2_i(<2 x float> zeroinitializer, ptr addrspace(1) %builtin)
  call void @llvm.memcpy.p1.p1.i64(ptr addrspace(1) %copied, ptr addrspace(1) %loaded, i64 2, i1 false)
  ret void
}
declare spir_func <2 x float> @_Z5frexpDv2_fPU3AS1Dv2_i(<2 x float>, ptr addrspace(1))

; Indexing beats an access, even an earlier one. Among accesses the first wins.
; CHECK-LABEL: @conflicts:
; CHECK-NEXT: %record: %pair, from indexing %record
; CHECK-NEXT: %punned: float, from an access through %punned
define spir_kernel void @conflicts(ptr addrspace(1) %record, ptr addrspace(1) %punned) {
  load i32, ptr addrspace(1) %record
  %second = getelementptr %pair, ptr addrspace(1) %record, i64 0, i32 1
  load float, ptr addrspace(1) %punned
  load i32, ptr addrspace(1) %punned
  ret void
}

; The type that an inner pointer gets last still reaches the outer ones.
; CHECK-LABEL: @nested:
; CHECK-NEXT: %outer: ptr addrspace(1) to ptr addrspace(3) to half, from an access through %outer
define spir_kernel void @nested(ptr addrspace(1) %outer) {
  %middle = load ptr addrspace(1), ptr addrspace(1) %outer
  %inner = load ptr addrspace(3), ptr addrspace(1) %middle
  load half, ptr addrspace(3) %inner
  ret void
}
