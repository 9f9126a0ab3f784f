; An earlier lli cannot run llvm.canonicalize.
; REQUIRES: llvm-20
; RUN: %check-case %s
; Class tests on normal, subnormal and infinite floats, and a canonicalize of a normal one.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %bits = load i32, ptr addrspace(1) %in, align 4
  %normal = bitcast i32 %bits to float
  %subbits = and i32 %bits, 8388607
  %sub = bitcast i32 %subbits to float
  %signbit = and i32 %bits, -2147483648
  %infbits = or i32 %signbit, 2139095040
  %inf = bitcast i32 %infbits to float
  %t0 = call i1 @llvm.is.fpclass.f32(float %normal, i32 264)
  %t1 = call i1 @llvm.is.fpclass.f32(float %sub, i32 144)
  %t2 = call i1 @llvm.is.fpclass.f32(float %inf, i32 7)
  %r0 = select i1 %t0, i8 1, i8 2
  %r1 = select i1 %t1, i8 3, i8 4
  %r2 = select i1 %t2, i8 5, i8 6
  store i8 %r0, ptr addrspace(1) %out, align 1
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  store i8 %r1, ptr addrspace(1) %out.1, align 1
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 2
  store i8 %r2, ptr addrspace(1) %out.2, align 1
  %canon = call float @llvm.canonicalize.f32(float %normal)
  %out.3 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store float %canon, ptr addrspace(1) %out.3, align 4
  ret void
}

declare float @llvm.canonicalize.f32(float)
declare i1 @llvm.is.fpclass.f32(float, i32)
