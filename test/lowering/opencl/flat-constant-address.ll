; A constant that holds the address of a mutable variable goes to global memory with it.
; RUN: %check-case %s
target triple = "spirv64"

@first = internal global i32 1
@second = internal global i32 2
@pointer = internal constant ptr @first
@table = internal constant [2 x ptr] [ptr @first, ptr @second]

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %p = load volatile ptr, ptr @pointer
  store i32 30, ptr %p
  %byte = load i8, ptr addrspace(1) %in
  %index = and i8 %byte, 1
  %slot = getelementptr [2 x ptr], ptr @table, i32 0, i8 %index
  %q = load volatile ptr, ptr %slot
  store i32 400, ptr %q
  %a = load volatile i32, ptr @first
  %b = load volatile i32, ptr @second
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
