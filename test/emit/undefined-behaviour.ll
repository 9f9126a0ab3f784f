; What LLVM defines, and SPIR-V or OpenCL's environment does not, though spirv-val accepts it.
; RUN: %sprig %s -S -o - | FileCheck %s
; RUN: %check-case %s
target triple = "spirv64"

; CHECK: %[[IDS:.*]] = OpTypeVector %ulong 3
; CHECK: OpTypePointer Input %[[IDS]]
declare spir_func i32 @_Z12get_local_idj(i32)

; CHECK-LABEL: %narrow_id = OpFunction
; CHECK:       OpUConvert %v3uint
define spir_func i32 @narrow_id() {
  %id = call spir_func i32 @_Z12get_local_idj(i32 0)
  ret i32 %id
}

; CHECK-LABEL: %lanes = OpFunction
; CHECK:       %[[LANE:.*]] = OpUMod %uint %{{.*}} %uint_3
; CHECK-NEXT:  OpVectorInsertDynamic {{.*}} %[[LANE]]
; CHECK-NOT:   OpUMod
; CHECK:       OpVectorExtractDynamic
define spir_func i32 @lanes(<3 x i32> %v, i32 %i) {
  %w = insertelement <3 x i32> %v, i32 7, i32 %i
  %fits = icmp ult i32 %i, 3
  %chosen = select i1 %fits, <3 x i32> %w, <3 x i32> %v
  %low = and i32 %i, 1
  %x = extractelement <3 x i32> %chosen, i32 %low
  ret i32 %x
}

; CHECK-LABEL: %bounds = OpFunction
; CHECK:       OpInBoundsPtrAccessChain
; CHECK-COUNT-2: = OpPtrAccessChain
define internal spir_func i32 @bounds(ptr addrspace(1) %in, i64 %i) {
  %pair = getelementptr inbounds {i32, i32}, ptr addrspace(1) %in, i64 %i
  %before = getelementptr inbounds i8, ptr addrspace(1) %pair, i64 -4
  %x = load i32, ptr addrspace(1) %before
  %high = or i64 %i, 4611686018427387904
  %bytes = shl i64 %high, 2
  %wrapped = getelementptr inbounds i8, ptr addrspace(1) %before, i64 %bytes
  %y = load i32, ptr addrspace(1) %wrapped
  %sum = add i32 %x, %y
  ret i32 %sum
}

; CHECK-LABEL: %k = OpFunction
; CHECK:       OpCopyMemorySized {{.*}} %ulong_12 Volatile|Aligned 1
; CHECK-NEXT:  OpLoad %v3uint %{{.*}} Aligned 16
; CHECK:       OpStore {{.*}} Aligned 4
; CHECK-NEXT:  OpCopyMemorySized {{.*}} %ulong_4 Aligned 2
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %odd = getelementptr i8, ptr addrspace(1) %in, i64 1
  %v = load volatile <3 x i32>, ptr addrspace(1) %odd, align 1
  %i = load i32, ptr addrspace(1) %in
  %a = call spir_func i32 @lanes(<3 x i32> %v, i32 %i)
  %b = call spir_func i32 @bounds(ptr addrspace(1) %in, i64 2)
  %sum = add i32 %a, %b
  %even = getelementptr i8, ptr addrspace(1) %out, i64 2
  store i32 %sum, ptr addrspace(1) %even, align 2
  ret void
}
