; RUN: %check-case %s
; A twelve-lane comparison whose i1 result is widened to integers.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load <12 x i16>, ptr addrspace(1) %in, align 2
  %b.addr = getelementptr i8, ptr addrspace(1) %in, i64 32
  %b = load <12 x i16>, ptr addrspace(1) %b.addr, align 2
  %c = icmp ult <12 x i16> %a, %b
  %z = zext <12 x i1> %c to <12 x i32>
  store <12 x i32> %z, ptr addrspace(1) %out, align 4
  ret void
}
