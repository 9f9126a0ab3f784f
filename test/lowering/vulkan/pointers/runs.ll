; Loads through one pointer share its branch, until something may write or an address needs a load.
; RUN: %check-case %s
; RUN: %check-case %s --api=vulkan --one-buffer
; RUN: %sprig --target=vulkan %s -S -o - | grep OpSwitch | count 3
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %x = load i32, ptr addrspace(1) %in
  %odd = trunc i32 %x to i1
  %p = select i1 %odd, ptr addrspace(1) %in, ptr addrspace(1) %out
  %a = load i32, ptr addrspace(1) %p
  %i = and i32 %x, 7
  %pb = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %b = load i32, ptr addrspace(1) %pb
  %least = call i32 @llvm.umin.i32(i32 %a, i32 %b)
  %pc = getelementptr i8, ptr addrspace(1) %pb, i64 9
  %c = load i8, ptr addrspace(1) %pc

  %j = and i32 %b, 15
  %pd = getelementptr i32, ptr addrspace(1) %p, i32 %j
  %d = load i32, ptr addrspace(1) %pd

  store i32 %least, ptr addrspace(1) %in
  %e = load i32, ptr addrspace(1) %p

  %wide = zext i8 %c to i32
  %cd = add i32 %wide, %d
  %sum = xor i32 %cd, %e
  %o = getelementptr i32, ptr addrspace(1) %out, i32 20
  store i32 %sum, ptr addrspace(1) %o
  ret void
}
