; RUN: %check-case %s
; The NaN-propagating minimum and maximum on a quiet NaN and on zeros of both signs.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %bits.addr = getelementptr i8, ptr addrspace(1) %in, i64 8
  %bits = load i32, ptr addrspace(1) %bits.addr, align 4
  %nanbits = or i32 %bits, 2143289344
  %nan = bitcast i32 %nanbits to float
  %signbit = and i32 %bits, -2147483648
  %negzero = bitcast i32 %signbit to float
  %poszero = fneg float %negzero
  %m = call float @llvm.minimum.f32(float %nan, float 2.5)
  %isnan = fcmp uno float %m, %m
  %flag = select i1 %isnan, i32 1, i32 2
  store i32 %flag, ptr addrspace(1) %out, align 4
  %hi = call float @llvm.maximum.f32(float %negzero, float %poszero)
  %lo = call float @llvm.minimum.f32(float %poszero, float %negzero)
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store float %hi, ptr addrspace(1) %out.1, align 4
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store float %lo, ptr addrspace(1) %out.2, align 4
  ret void
}

declare float @llvm.maximum.f32(float, float)
declare float @llvm.minimum.f32(float, float)
