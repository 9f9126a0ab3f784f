; The header asks for the lowest version and the fewest capabilities, and the ceiling is hard.
; RUN: split-file %s %t
; RUN: %sprig --spirv-ext=+all %t/plain.ll -o - | spirv-dis | FileCheck %s --check-prefix=PLAIN
; RUN: %sprig %t/half-pointer.ll -o - | spirv-dis | FileCheck %s --check-prefix=HALF
; RUN: %sprig %t/sub-group.ll -o - | spirv-dis | FileCheck %s --check-prefix=GROUP
; RUN: not %sprig --spirv-max-version=1.2 %t/sub-group.ll -o %t/no.spv 2>&1 | FileCheck %s --check-prefix=CEILING
; RUN: %sprig --spirv-ext=-all,+SPV_KHR_subgroup_rotate %t/rotate.ll -o - | spirv-dis | FileCheck %s --check-prefix=ROTATE
; RUN: not %sprig --spirv-ext=+all,-SPV_KHR_subgroup_rotate %t/rotate.ll -o %t/no.spv 2>&1 | FileCheck %s --check-prefix=FORBIDDEN

; Without a data layout, the triple gives the width of a pointer.
; RUN: echo 'target triple = "spir"' | %sprig - -S -o - | grep Physical32
; RUN: echo 'target triple = "spir64"' | %sprig - -S -o - | grep Physical64

; PLAIN: Version: 1.0
; PLAIN: OpCapability Addresses
; PLAIN-NEXT: OpCapability Kernel
; PLAIN-NEXT: OpMemoryModel Physical32 OpenCL
;--- plain.ll
target triple = "spirv32"
define spir_kernel void @k(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}

; HALF-NOT: OpCapability Float16{{$}}
; HALF: OpCapability Float16Buffer
; HALF-NOT: OpCapability Float16{{$}}
;--- half-pointer.ll
target triple = "spirv64"
define spir_kernel void @k(ptr addrspace(1) %p) {
  call spir_func void @_Z11vstore_halffmPU3AS1Dh(float 1.0, i64 0, ptr addrspace(1) %p)
  ret void
}
declare spir_func void @_Z11vstore_halffmPU3AS1Dh(float, i64, ptr addrspace(1))

; GROUP: Version: 1.3
; GROUP: OpCapability GroupNonUniformShuffle
; CEILING: in function 'k': the GroupNonUniformShuffle capability needs SPIR-V 1.3 (--spirv-max-version=1.3)
;--- sub-group.ll
target triple = "spirv64"
define spir_kernel void @k(i32 %x) {
  call spir_func i32 @_Z17sub_group_shuffleij(i32 %x, i32 0)
  ret void
}
declare spir_func i32 @_Z17sub_group_shuffleij(i32, i32)

; ROTATE: OpExtension "SPV_KHR_subgroup_rotate"
; FORBIDDEN: needs SPV_KHR_subgroup_rotate (--spirv-ext=+SPV_KHR_subgroup_rotate)
;--- rotate.ll
target triple = "spirv64"
define spir_kernel void @k(i32 %x) {
  call spir_func i32 @_Z16sub_group_rotateii(i32 %x, i32 1)
  ret void
}
declare spir_func i32 @_Z16sub_group_rotateii(i32, i32)
