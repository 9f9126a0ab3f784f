; A constructor may call those of C's maths functions that LLVM can compute.
; RUN: %check-run %s -- zeros:f32:1 --print
; CHECK: k.0: 24
target triple = "spirv64"
@x = internal addrspace(1) global float 3.0
@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @set, ptr null}]
declare spir_func float @powf(float, float)
declare spir_func float @ldexpf(float, i32)
declare spir_func float @sqrtf(float)

define internal void @set() {
  %x = load float, ptr addrspace(1) @x
  %square = call spir_func float @powf(float %x, float 2.0)
  %root = call spir_func float @sqrtf(float %square)
  %scaled = call spir_func float @ldexpf(float %root, i32 3)
  store float %scaled, ptr addrspace(1) @x
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) @x
  store float %x, ptr addrspace(1) %out
  ret void
}
