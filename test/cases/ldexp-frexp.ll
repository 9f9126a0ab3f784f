; RUN: %check-case %s
; A float split by the struct-returning frexp intrinsic and rescaled exactly with ldexp.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x.addr = getelementptr i8, ptr addrspace(1) %in, i64 2
  %x = load i16, ptr addrspace(1) %x.addr, align 2
  %f = sitofp i16 %x to float
  %parts = call { float, i32 } @llvm.frexp.f32.i32(float %f)
  %frac = extractvalue { float, i32 } %parts, 0
  %exp = extractvalue { float, i32 } %parts, 1
  %less = sub i32 %exp, 20
  %scaled = call float @llvm.ldexp.f32.i32(float %frac, i32 %less)
  store float %frac, ptr addrspace(1) %out, align 4
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %exp, ptr addrspace(1) %out.1, align 4
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store float %scaled, ptr addrspace(1) %out.2, align 4
  ret void
}

declare { float, i32 } @llvm.frexp.f32.i32(float)
declare float @llvm.ldexp.f32.i32(float, i32)
