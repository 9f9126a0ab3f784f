; Aggregates that hold illegal or empty types, in memory, phis and selects.
; RUN: %opt -passes=sprig-aggregate-accesses,sprig-aggregates -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not='load %odd' --implicit-check-not='phi %odd' --implicit-check-not='select i1 %flag, {' < %t.ll
; RUN: %native %s > %t.before
; RUN: %native %t.ll | cmp %t.before -
; RUN: %check-case %s --sprig=--verify-each

; CHECK: phi i24

target triple = "spirv64"

%odd = type { i24, {}, [2 x { i32, i32 }], [0 x i64] }

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
entry:
  %a = load %odd, ptr addrspace(1) %in
  %x.at = getelementptr i8, ptr addrspace(1) %in, i64 0
  %x = load i8, ptr addrspace(1) %x.at, align 1
  %flag = trunc i8 %x to i1
  br i1 %flag, label %change, label %done
change:
  %b = insertvalue %odd %a, i32 5, 2, 1, 0
  br label %done
done:
  %c = phi %odd [ %b, %change ], [ zeroinitializer, %entry ]
  %r0 = extractvalue %odd %c, 0
  %out0 = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i24 %r0, ptr addrspace(1) %out0, align 1
  %r1 = extractvalue %odd %c, 2, 1, 0
  %out1 = getelementptr i8, ptr addrspace(1) %out, i64 3
  store i32 %r1, ptr addrspace(1) %out1, align 1
  %r2 = extractvalue %odd %a, 2, 1, 0
  %out2 = getelementptr i8, ptr addrspace(1) %out, i64 7
  store i32 %r2, ptr addrspace(1) %out2, align 1
  %pair = extractvalue %odd %c, 2, 0
  %chosen = select i1 %flag, { i32, i32 } %pair, { i32, i32 } zeroinitializer
  %r3 = extractvalue { i32, i32 } %chosen, 1
  %out3 = getelementptr i8, ptr addrspace(1) %out, i64 11
  store i32 %r3, ptr addrspace(1) %out3, align 1
  ret void
}
