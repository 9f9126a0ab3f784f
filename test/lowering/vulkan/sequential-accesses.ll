; A seq_cst load or store of any type, of a table and of private memory too.
; RUN: %check-case %s --sprig=--verify-each
target triple = "spirv64"
@t = addrspace(1) constant [2 x i32] [i32 3, i32 4]
define spir_kernel void @k(ptr addrspace(1) %o, ptr addrspace(1) readonly %in) {
  %l = alloca i32
  store atomic i32 1, ptr %l seq_cst, align 4
  %z = load atomic i32, ptr %l seq_cst, align 4
  %a = load atomic i32, ptr addrspace(1) @t seq_cst, align 4
  %b = load atomic float, ptr addrspace(1) %in seq_cst, align 4
  %c = load atomic i8, ptr addrspace(1) %in seq_cst, align 1
  %p = getelementptr i32, ptr addrspace(1) %o, i32 %z
  store atomic i32 %a, ptr addrspace(1) %o seq_cst, align 4
  store atomic float %b, ptr addrspace(1) %p seq_cst, align 4
  %q = getelementptr i32, ptr addrspace(1) %o, i32 2
  store atomic i8 %c, ptr addrspace(1) %q seq_cst, align 1
  ret void
}
