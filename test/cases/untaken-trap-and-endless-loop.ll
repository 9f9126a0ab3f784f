; RUN: %check-case %s
; Error paths, never taken, that end in a trap with unreachable or in a loop with no exit.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %b = load i8, ptr addrspace(1) %in, align 1
  %bad = icmp ugt i8 %b, 63
  br i1 %bad, label %fail, label %check
fail:
  call void @llvm.trap()
  unreachable
check:
  %zero = icmp eq i8 %b, 0
  br i1 %zero, label %spin, label %ok
spin:
  br label %spin
ok:
  %i = zext i8 %b to i64
  %p = getelementptr i32, ptr addrspace(1) %in, i64 %i
  %v = load i32, ptr addrspace(1) %p, align 4
  store i32 %v, ptr addrspace(1) %out, align 4
  ret void
}

declare void @llvm.trap()
