; RUN: %check-case %s
; A struct-typed phi that merges an overflow intrinsic's result with a constant.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %a.addr = getelementptr i8, ptr addrspace(1) %in, i64 8
  %a = load i32, ptr addrspace(1) %a.addr, align 4
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 24
  %b = load i32, ptr addrspace(1) %b.addr, align 4
  %c = icmp ne i32 %a, %b
  br i1 %c, label %calc, label %join
calc:
  %m = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  br label %join
join:
  %r = phi { i32, i1 } [ %m, %calc ], [ { i32 3, i1 false }, %entry ]
  %v = extractvalue { i32, i1 } %r, 0
  %o = extractvalue { i32, i1 } %r, 1
  %o8 = select i1 %o, i8 1, i8 2
  store i32 %v, ptr addrspace(1) %out, align 4
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i8 %o8, ptr addrspace(1) %out.1, align 1
  ret void
}

declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
