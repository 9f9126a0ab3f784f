; A result takes its pointee from its operands.
; RUN: %opt -passes='print<sprig-types>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines
target triple = "spirv64"
%pair = type { i32, [4 x float] }

; CHECK: @table: [8 x i16], from the global @table
@table = internal addrspace(1) global [8 x i16] zeroinitializer

; CHECK-LABEL: @k:
define spir_kernel void @k(i1 %c, i64 %i) {
; CHECK-NEXT: %a: %pair, from the alloca %a
  %a = alloca %pair
; CHECK-NEXT: %element: float, from the getelementptr %element
  %element = getelementptr %pair, ptr %a, i64 0, i32 1, i64 %i
; CHECK-NEXT: %generic: %pair, from the alloca %a
  %generic = addrspacecast ptr %a to ptr addrspace(4)
; CHECK-NEXT: %frozen: %pair, from the alloca %a
  %frozen = freeze ptr %a
; CHECK-NEXT: %chosen: [8 x i16], from the global @table
  %chosen = select i1 %c, ptr addrspace(1) null, ptr addrspace(1) @table
; CHECK-NEXT: %slot: ptr to float, from the alloca %slot
  %slot = alloca ptr
  store ptr %element, ptr %slot
; CHECK-NEXT: %loaded: float, from the getelementptr %element
  %loaded = load ptr, ptr %slot
; CHECK-NEXT: %unknown: i8, by default
  %unknown = inttoptr i64 %i to ptr addrspace(1)
  ret void
}
