; An atomic through a pointer of space 0 stays atomic when it may lead to a variable of the module,
; and becomes a load and a store when it leads to the work-item's own memory.
; RUN: %sprig --target=vulkan --verify-each %s -o - | %spirv-dis | FileCheck %s
; RUN: %check-case %s --api=vulkan
target triple = "spirv64-unknown-unknown"

; CHECK: OpAtomicIAdd
; CHECK-NOT: OpAtomic
@count = internal global i32 5

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %own = alloca i32
  store atomic i32 7, ptr %own syncscope("workgroup") monotonic, align 4
  %byte = load i8, ptr addrspace(1) %in
  %odd = trunc i8 %byte to i1
  %p = select i1 %odd, ptr %own, ptr @count
  %old = atomicrmw add ptr %p, i32 100 monotonic
  %pair = cmpxchg ptr %own, i32 107, i32 9 monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %last = load i32, ptr %own
  %sum = add i32 %old, %found
  %all = mul i32 %sum, %last
  store i32 %all, ptr addrspace(1) %out
  ret void
}
