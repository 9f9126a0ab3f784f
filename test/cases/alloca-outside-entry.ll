; RUN: %check-case %s
; A fixed-size alloca with lifetime markers inside a conditionally executed block.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %b = load i8, ptr addrspace(1) %in, align 1
  %c = icmp ult i8 %b, 50
  br i1 %c, label %work, label %done
work:
  %buf = alloca [4 x i32], align 16
  call void @llvm.lifetime.start.p0(i64 -1, ptr %buf)
  %v.addr = getelementptr i8, ptr addrspace(1) %in, i64 16
  %v = load <4 x i32>, ptr addrspace(1) %v.addr, align 4
  store <4 x i32> %v, ptr %buf, align 16
  %low = and i8 %b, 3
  %i = zext i8 %low to i64
  %p = getelementptr [4 x i32], ptr %buf, i64 0, i64 %i
  %r = load i32, ptr %p, align 4
  call void @llvm.lifetime.end.p0(i64 -1, ptr %buf)
  store i32 %r, ptr addrspace(1) %out, align 4
  br label %done
done:
  ret void
}

declare void @llvm.lifetime.end.p0(i64, ptr)
declare void @llvm.lifetime.start.p0(i64, ptr)
