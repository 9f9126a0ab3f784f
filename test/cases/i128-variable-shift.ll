; RUN: %check-case %s
; Left, logical and arithmetic shifts of an i128 by run-time amounts below and above 64.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v.addr = getelementptr i8, ptr addrspace(1) %in, i64 8
  %v = load i128, ptr addrspace(1) %v.addr, align 8
  %n0 = load i8, ptr addrspace(1) %in, align 1
  %n1.addr = getelementptr i8, ptr addrspace(1) %in, i64 2
  %n1 = load i8, ptr addrspace(1) %n1.addr, align 1
  %m0 = and i8 %n0, 127
  %m1 = and i8 %n1, 127
  %small = zext i8 %m0 to i128
  %big = zext i8 %m1 to i128
  %l = shl i128 %v, %big
  %r = lshr i128 %v, %small
  %nv = xor i128 %v, -1
  %a = ashr i128 %nv, %big
  store i128 %l, ptr addrspace(1) %out, align 8
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i128 %r, ptr addrspace(1) %out.1, align 8
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i128 %a, ptr addrspace(1) %out.2, align 8
  ret void
}
