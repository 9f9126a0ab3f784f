; RUN: %check-case %s
; Signed add, subtract and multiply with overflow flags, at three widths.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a.addr = getelementptr i8, ptr addrspace(1) %in, i64 2
  %a = load i8, ptr addrspace(1) %a.addr, align 1
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 3
  %b = load i8, ptr addrspace(1) %b.addr, align 1
  %s = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %a, i8 %b)
  %c = load i32, ptr addrspace(1) %in, align 4
  %d.addr = getelementptr i8, ptr addrspace(1) %in, i64 4
  %d = load i32, ptr addrspace(1) %d.addr, align 4
  %t = call { i32, i1 } @llvm.ssub.with.overflow.i32(i32 %c, i32 %d)
  %e.addr = getelementptr i8, ptr addrspace(1) %in, i64 8
  %e = load i64, ptr addrspace(1) %e.addr, align 8
  %f.addr = getelementptr i8, ptr addrspace(1) %in, i64 16
  %f = load i64, ptr addrspace(1) %f.addr, align 8
  %u = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 %e, i64 %f)
  %sv = extractvalue { i8, i1 } %s, 0
  %so = extractvalue { i8, i1 } %s, 1
  %tv = extractvalue { i32, i1 } %t, 0
  %to = extractvalue { i32, i1 } %t, 1
  %uv = extractvalue { i64, i1 } %u, 0
  %uo = extractvalue { i64, i1 } %u, 1
  %r0 = select i1 %so, i8 1, i8 2
  %r1 = select i1 %to, i8 3, i8 4
  %r2 = select i1 %uo, i8 5, i8 6
  store i8 %r0, ptr addrspace(1) %out, align 1
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  store i8 %r1, ptr addrspace(1) %out.1, align 1
  %out.2 = getelementptr i8, ptr addrspace(1) %out, i64 2
  store i8 %r2, ptr addrspace(1) %out.2, align 1
  %out.3 = getelementptr i8, ptr addrspace(1) %out, i64 3
  store i8 %sv, ptr addrspace(1) %out.3, align 1
  %out.4 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %tv, ptr addrspace(1) %out.4, align 4
  %out.5 = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i64 %uv, ptr addrspace(1) %out.5, align 8
  ret void
}

declare { i8, i1 } @llvm.sadd.with.overflow.i8(i8, i8)
declare { i64, i1 } @llvm.smul.with.overflow.i64(i64, i64)
declare { i32, i1 } @llvm.ssub.with.overflow.i32(i32, i32)
