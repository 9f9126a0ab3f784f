; RUN: %check-case %s
; A 32-lane byte vector made by a bitcast, then added to, sliced and indexed.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a.addr = getelementptr i8, ptr addrspace(1) %in, i64 32
  %a = load <4 x i64>, ptr addrspace(1) %a.addr, align 8
  %b = bitcast <4 x i64> %a to <32 x i8>
  %s = add <32 x i8> %b, splat (i8 3)
  %mid = shufflevector <32 x i8> %s, <32 x i8> poison, <4 x i32> <i32 14, i32 15, i32 16, i32 31>
  %e = extractelement <32 x i8> %s, i32 21
  store <4 x i8> %mid, ptr addrspace(1) %out, align 1
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i8 %e, ptr addrspace(1) %out.1, align 1
  ret void
}
