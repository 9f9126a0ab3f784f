; Types that contain themselves, and functions whose types are completed by each other.
; RUN: %opt -passes='print<sprig-types>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines
; RUN: %opt -passes='print<sprig-deps>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=DEPS
; RUN: %sprig %s -o %t.spv
target triple = "spirv64"
%node = type { ptr, i32 }

; CHECK-DAG: %node member 0 (recursive): %node, from the alloca %n in @list
; CHECK-DAG: [2 x ptr] member 0: i8, by default
; DEPS: %[[FORWARD:[0-9]+]] = OpTypeForwardPointer
; DEPS: %[[NODE:[0-9]+]] = OpTypeStruct <- %[[FORWARD]] %{{[0-9]+$}}
; DEPS-NEXT: %[[FORWARD]] = OpTypePointer <- %[[NODE]]
define spir_kernel void @list() {
  %n = alloca %node
  store ptr %n, ptr %n
  %array = alloca [2 x ptr] ; only a struct can hold a forward pointer
  store ptr %array, ptr %array
  ret void
}

; CHECK-LABEL: @chase:
; CHECK-NEXT: %start: ptr addrspace(1) to i8, from an access through %p
define spir_kernel void @chase(ptr addrspace(1) %start) {
entry:
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %start, %entry ], [ %next, %loop ]
  %next = load ptr addrspace(1), ptr addrspace(1) %p
  br label %loop
}

; CHECK-LABEL: @even:
; CHECK-NEXT: %p: double, from an access through %result in @mutual
define internal spir_func ptr @even(ptr %p, i1 %stop) {
  br i1 %stop, label %done, label %again
again:
  %q = call spir_func ptr @odd(ptr %p)
  ret ptr %q
done:
  ret ptr %p
}
define internal spir_func ptr @odd(ptr %p) {
  %q = call spir_func ptr @even(ptr %p, i1 true)
  ret ptr %q
}
define spir_kernel void @mutual() {
  %result = call spir_func ptr @odd(ptr null)
  store double 0.0, ptr %result
  ret void
}
