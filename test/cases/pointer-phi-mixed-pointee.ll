; RUN: %check-case %s
; A pointer phi whose inputs come from functions that index with different element types.
target triple = "spirv64-unknown-unknown"

define internal spir_func ptr addrspace(1) @as_words(ptr addrspace(1) %p, i64 %i) noinline {
  %q = getelementptr i64, ptr addrspace(1) %p, i64 %i
  ret ptr addrspace(1) %q
}

define internal spir_func ptr addrspace(1) @as_floats(ptr addrspace(1) %p, i64 %i) noinline {
  %q = getelementptr float, ptr addrspace(1) %p, i64 %i
  ret ptr addrspace(1) %q
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %join ]
  %bp = getelementptr i8, ptr addrspace(1) %in, i64 %i
  %b = load i8, ptr addrspace(1) %bp, align 1
  %c = icmp slt i8 %b, 0
  br i1 %c, label %left, label %right
left:
  %pl = call spir_func ptr addrspace(1) @as_words(ptr addrspace(1) %in, i64 %i)
  br label %join
right:
  %pr = call spir_func ptr addrspace(1) @as_floats(ptr addrspace(1) %in, i64 %i)
  br label %join
join:
  %p = phi ptr addrspace(1) [ %pl, %left ], [ %pr, %right ]
  %v = load i16, ptr addrspace(1) %p, align 2
  %dst = getelementptr i16, ptr addrspace(1) %out, i64 %i
  store i16 %v, ptr addrspace(1) %dst, align 2
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 8
  br i1 %more, label %loop, label %done
done:
  ret void
}
