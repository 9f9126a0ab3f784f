; The scan finds nothing in ordinary code, and names a pass for each thing that the target lacks.
; RUN: %opt -passes='print<sprig-needs>' -disable-output %s 2>&1 | FileCheck %s
; RUN: %opt -passes='print<sprig-needs;target=vulkan>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=VULKAN

; CHECK:      needs of @ordinary:
; CHECK-NEXT: needs of @unusual:
; CHECK-NEXT:   odd-integers
; CHECK-NEXT:   bit-intrinsics
; CHECK-NOT:    {{.}}

; VULKAN:      needs of @ordinary:
; VULKAN-NEXT:   vectors
; VULKAN-NEXT:   bit-intrinsics
; VULKAN-NEXT: needs of @unusual:

target triple = "spirv64"

define spir_func <8 x i32> @ordinary(<8 x i32> %a, i32 %b, i32 %c) {
  %zeros = call i32 @llvm.ctlz.i32(i32 %b, i1 false)
  %mixed = call i32 @llvm.fshl.i32(i32 %zeros, i32 %c, i32 8)
  %v = insertelement <8 x i32> %a, i32 %mixed, i32 1
  %least = call <8 x i32> @llvm.smin.v8i32(<8 x i32> %a, <8 x i32> %v)
  ret <8 x i32> %least
}

define spir_func i24 @unusual(i24 %a) {
  %ones = call i24 @llvm.ctpop.i24(i24 %a)
  ret i24 %ones
}
