; Each type, constant and declaration exists once, after what it depends on. Text and bitcode, the
; command line and the plugin all give the same bytes.
; RUN: %sprig %s -o %t.spv && spirv-dis --raw-id %t.spv > %t.txt
; RUN: grep OpTypeStruct %t.txt | count 2
; RUN: grep 'OpConstant .* 7$' %t.txt | count 1
; RUN: grep OpConstantComposite %t.txt | count 1
; RUN: grep 'BuiltIn GlobalInvocationId' %t.txt | count 1
; RUN: llvm-as %s -o %t.bc && %sprig %t.bc -o %t.again.spv && cmp %t.spv %t.again.spv
; RUN: %opt -passes='sprig<out=%t.plugin.spv>' -disable-output %s && cmp %t.spv %t.plugin.spv
; RUN: %opt -passes='print<sprig-deps>' -disable-output %s 2>&1 | FileCheck %s --match-full-lines
target triple = "spirv64"
%first = type { i32, i32 }
%second = type { i32, i32 }
%packed = type <{ i32, i32 }>

; CHECK: %[[INT:[0-9]+]] = OpTypeInt
; CHECK-NEXT: %[[PAIR:[0-9]+]] = OpTypeStruct <- %[[INT]] %[[INT]]
; CHECK-NEXT: %[[POINTER:[0-9]+]] = OpTypePointer <- %[[PAIR]]
; CHECK-NEXT: %[[SEVEN:[0-9]+]] = OpConstant <- %[[INT]]
; CHECK-NEXT: %[[VALUE:[0-9]+]] = OpConstantComposite <- %[[PAIR]] %[[SEVEN]] %[[SEVEN]]
; CHECK-COUNT-2: %{{[0-9]+}} = OpVariable <- %[[POINTER]] %[[VALUE]]
@c = addrspace(1) global %packed zeroinitializer
@a = addrspace(1) global %first { i32 7, i32 7 }
@b = addrspace(1) global %second { i32 7, i32 7 }

define spir_kernel void @k() {
  call spir_func i64 @_Z13get_global_idj(i32 0)
  call spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32 1)
  store i32 7, ptr addrspace(1) @a
  ret void
}
declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z33__spirv_BuiltInGlobalInvocationIdi(i32)
