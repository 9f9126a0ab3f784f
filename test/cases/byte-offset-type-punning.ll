; RUN: %check-case %s
; A struct GEP followed by a run-time byte offset and accesses of unrelated types, in global and private memory.
target triple = "spirv64-unknown-unknown"

%quad = type { <4 x float> }

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %tmp = alloca %quad, align 16
  %b = load i8, ptr addrspace(1) %in, align 1
  %n = zext i8 %b to i64
  %elem = getelementptr %quad, ptr addrspace(1) %in, i64 %n
  %off = and i64 %n, 8
  %at = getelementptr i8, ptr addrspace(1) %elem, i64 %off
  %w = load i64, ptr addrspace(1) %at, align 8
  store i64 %w, ptr addrspace(1) %out, align 8
  %raw.addr = getelementptr i8, ptr addrspace(1) %in, i64 32
  %raw = load <4 x i32>, ptr addrspace(1) %raw.addr, align 4
  store <4 x i32> %raw, ptr %tmp, align 16
  %off2 = and i64 %n, 14
  %in_tmp = getelementptr i8, ptr %tmp, i64 %off2
  %h = load i16, ptr %in_tmp, align 2
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i16 %h, ptr addrspace(1) %out.1, align 2
  ret void
}
