; A half's bits can be read and set on a device that has no 16-bit integers.
; RUN: %check-case %s --api=vulkan --sprig='--lacks=shaderInt16 --lacks=shaderInt8 --verify-each'
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %words = load <3 x i32>, ptr addrspace(1) %in, align 4
  %low = trunc <3 x i32> %words to <3 x i16>
  %fraction = and <3 x i16> %low, splat (i16 -31745)
  %normal = or <3 x i16> %fraction, splat (i16 15360)
  %halves = bitcast <3 x i16> %normal to <3 x half>
  %twice = fadd <3 x half> %halves, %halves
  %bits = bitcast <3 x half> %twice to <3 x i16>
  %wide = sext <3 x i16> %bits to <3 x i32>
  store <3 x i32> %wide, ptr addrspace(1) %out, align 4

  %first = extractelement <3 x half> %twice, i32 0
  %bytes = bitcast half %first to <2 x i8>
  %again = bitcast <2 x i8> %bytes to half
  %float = fpext half %again to float
  %last = getelementptr i32, ptr addrspace(1) %out, i64 4
  store float %float, ptr addrspace(1) %last

  %known = bitcast half 1.5 to i16
  %word = zext i16 %known to i32
  %beyond = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %word, ptr addrspace(1) %beyond
  ret void
}
