; RUN: %check-case %s
; A 64x64 multiply-add done in i128 and split back into two i64 halves.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load i64, ptr addrspace(1) %in, align 8
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 8
  %b = load i64, ptr addrspace(1) %b.addr, align 8
  %c.addr = getelementptr i8, ptr addrspace(1) %in, i64 16
  %c = load i64, ptr addrspace(1) %c.addr, align 8
  %wa = zext i64 %a to i128
  %wb = zext i64 %b to i128
  %wc = sext i64 %c to i128
  %p = mul i128 %wa, %wb
  %s = add i128 %p, %wc
  %top = lshr i128 %s, 64
  %lo = trunc i128 %s to i64
  %hi = trunc i128 %top to i64
  store i64 %lo, ptr addrspace(1) %out, align 8
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i64 %hi, ptr addrspace(1) %out.1, align 8
  ret void
}
