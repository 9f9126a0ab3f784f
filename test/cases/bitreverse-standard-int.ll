; RUN: %check-case %s
; Bit reversal of i32, i64 and a vector of i16, for which core Kernel SPIR-V has no instruction.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load i32, ptr addrspace(1) %in, align 4
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 8
  %b = load i64, ptr addrspace(1) %b.addr, align 8
  %c.addr = getelementptr i8, ptr addrspace(1) %in, i64 16
  %c = load <4 x i16>, ptr addrspace(1) %c.addr, align 2
  %ra = call i32 @llvm.bitreverse.i32(i32 %a)
  %rb = call i64 @llvm.bitreverse.i64(i64 %b)
  %rc = call <4 x i16> @llvm.bitreverse.v4i16(<4 x i16> %c)
  store i32 %ra, ptr addrspace(1) %out, align 4
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i64 %rb, ptr addrspace(1) %out.1, align 8
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <4 x i16> %rc, ptr addrspace(1) %out.2, align 2
  ret void
}

declare i32 @llvm.bitreverse.i32(i32)
declare i64 @llvm.bitreverse.i64(i64)
declare <4 x i16> @llvm.bitreverse.v4i16(<4 x i16>)
