; RUN: %check-case %s
; Bitcasts between <8 x i1> and i8 in both directions.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %v = load <8 x i16>, ptr addrspace(1) %in, align 2
  %c = icmp sgt <8 x i16> %v, zeroinitializer
  %bits = bitcast <8 x i1> %c to i8
  store i8 %bits, ptr addrspace(1) %out, align 1
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 20
  %b = load i8, ptr addrspace(1) %b.addr, align 1
  %m = bitcast i8 %b to <8 x i1>
  %kept = select <8 x i1> %m, <8 x i16> %v, <8 x i16> splat (i16 9)
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <8 x i16> %kept, ptr addrspace(1) %out.1, align 2
  ret void
}
