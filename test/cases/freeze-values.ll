; RUN: %check-case %s
; Freeze applied to well-defined scalar, i1-vector, pointer and struct values.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load <4 x i32>, ptr addrspace(1) %in, align 4
  %c = icmp slt <4 x i32> %a, zeroinitializer
  %fc = freeze <4 x i1> %c
  %s = select <4 x i1> %fc, <4 x i32> %a, <4 x i32> splat (i32 1)
  store <4 x i32> %s, ptr addrspace(1) %out, align 4
  %fp = freeze ptr addrspace(1) %in
  %pair = load { i32, i32 }, ptr addrspace(1) %fp, align 4
  %fpair = freeze { i32, i32 } %pair
  %second = extractvalue { i32, i32 } %fpair, 1
  %fs = freeze i32 %second
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i32 %fs, ptr addrspace(1) %out.1, align 4
  ret void
}
