; RUN: %check-case %s
; A three-lane vector reinterpreted as six narrower lanes, with arithmetic on the six.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %a = load <3 x i32>, ptr addrspace(1) %in, align 4
  %h = bitcast <3 x i32> %a to <6 x i16>
  %m = mul <6 x i16> %h, <i16 1, i16 2, i16 3, i16 4, i16 5, i16 6>
  %e = extractelement <6 x i16> %m, i32 5
  %out.1 = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i16 %e, ptr addrspace(1) %out.1, align 2
  store <6 x i16> %m, ptr addrspace(1) %out, align 2
  ret void
}
