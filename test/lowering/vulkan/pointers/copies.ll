; A function is copied for each root that it is given, up to a limit; then the roots share a pool.
; RUN: %opt -passes='sprig-pointers<target=vulkan>' -S %s | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-DAG: @a = internal addrspace(10) global [1 x float]
; CHECK-DAG: @b = internal addrspace(10) global [1 x float]
; CHECK-DAG: @stack = internal addrspace(10) global [17 x i32]

; CHECK-LABEL: define {{.*}} @k()
; CHECK: call void @few(i32 0)
; CHECK: call void @few.1(i32 0)
; CHECK: call void @many(i32 0)
; CHECK: call void @many(i32 4)
; CHECK: call void @many(i32 64)
define spir_kernel void @k() {
  %a = alloca float
  %b = alloca float
  %c0 = alloca i32
  %c1 = alloca i32
  %c2 = alloca i32
  %c3 = alloca i32
  %c4 = alloca i32
  %c5 = alloca i32
  %c6 = alloca i32
  %c7 = alloca i32
  %c8 = alloca i32
  %c9 = alloca i32
  %c10 = alloca i32
  %c11 = alloca i32
  %c12 = alloca i32
  %c13 = alloca i32
  %c14 = alloca i32
  %c15 = alloca i32
  %c16 = alloca i32
  call void @few(ptr %a)
  call void @few(ptr %b)
  call void @many(ptr %c0)
  call void @many(ptr %c1)
  call void @many(ptr %c2)
  call void @many(ptr %c3)
  call void @many(ptr %c4)
  call void @many(ptr %c5)
  call void @many(ptr %c6)
  call void @many(ptr %c7)
  call void @many(ptr %c8)
  call void @many(ptr %c9)
  call void @many(ptr %c10)
  call void @many(ptr %c11)
  call void @many(ptr %c12)
  call void @many(ptr %c13)
  call void @many(ptr %c14)
  call void @many(ptr %c15)
  call void @many(ptr %c16)
  ret void
}

define internal void @few(ptr %p) {
  store float 1.0, ptr %p
  ret void
}

define internal void @many(ptr %p) {
  store i32 1, ptr %p
  ret void
}
