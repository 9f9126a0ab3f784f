; RUN: %check-case %s
; A private linked list walked by loading a pointer from the pointer itself.
target triple = "spirv64-unknown-unknown"

%node = type { ptr, i32 }

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %n0 = alloca %node, align 8
  %n1 = alloca %node, align 8
  %a = load i32, ptr addrspace(1) %in, align 4
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 4
  %b = load i32, ptr addrspace(1) %b.addr, align 4
  store ptr %n1, ptr %n0, align 8
  store ptr null, ptr %n1, align 8
  %v0 = getelementptr %node, ptr %n0, i32 0, i32 1
  %v1 = getelementptr %node, ptr %n1, i32 0, i32 1
  store i32 %a, ptr %v0, align 4
  store i32 %b, ptr %v1, align 4
  br label %walk
walk:
  %cur = phi ptr [ %n0, %entry ], [ %link, %walk ]
  %acc = phi i32 [ 1, %entry ], [ %sum, %walk ]
  %vp = getelementptr i8, ptr %cur, i64 8
  %v = load i32, ptr %vp, align 4
  %scaled = mul i32 %acc, 31
  %sum = add i32 %scaled, %v
  %link = load ptr, ptr %cur, align 8
  %end = icmp eq ptr %link, null
  br i1 %end, label %done, label %walk
done:
  store i32 %sum, ptr addrspace(1) %out, align 4
  ret void
}
