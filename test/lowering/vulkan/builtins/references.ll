; An expansion can change which globals a function refers to, so the call tree must be found again.
; RUN: %sprig --verify-each --target=vulkan %s -o %t.spv
; RUN: %check-run %s --sprig=--verify-each -- --global=1 zeros:i32:3 --print
; CHECK: k.0: 3 4 5
target triple = "spirv64"

@table = internal addrspace(2) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@other = internal addrspace(2) constant [4 x i32] [i32 5, i32 6, i32 7, i32 8]
@unread = internal addrspace(1) global i32 0
@order = internal addrspace(1) global i32 0

declare spir_func <2 x i32> @_Z6vload2mPU3AS2Ki(i64, ptr addrspace(2))
declare spir_func void @_Z8prefetchPU3AS1Kim(ptr addrspace(1), i64)
declare spir_func void @_Z21atomic_store_explicitPU3AS1VU7_Atomicii12memory_order(ptr addrspace(1), i32, i32)

define spir_kernel void @k(ptr addrspace(1) %out) {
  %pair = call spir_func <2 x i32> @_Z6vload2mPU3AS2Ki(i64 1, ptr addrspace(2) @table)
  store <2 x i32> %pair, ptr addrspace(1) %out
  call spir_func void @_Z8prefetchPU3AS1Kim(ptr addrspace(1) @unread, i64 1)
  %five = load i32, ptr addrspace(2) @other
  %last = getelementptr i32, ptr addrspace(1) %out, i32 2
  call spir_func void @_Z21atomic_store_explicitPU3AS1VU7_Atomicii12memory_order(ptr addrspace(1) %last, i32 %five, i32 ptrtoint (ptr addrspace(1) @order to i32))
  ret void
}
