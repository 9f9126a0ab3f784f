; Debug info that the format cannot say, or that would cost a capability, changes nothing else.
; RUN: %sprig %s -o %t.spv && %spirv-dis %t.spv | FileCheck %s --implicit-check-not=Float64 \
; RUN:   --implicit-check-not=GenericPointer
; RUN: %sprig --spirv-max-version=1.0 --debug-info=nonsemantic-shader-100 %s -o %t.spv
; RUN: %sprig --target=vulkan --lacks=shaderInt64 --lacks=shaderFloat64 %s -o %t.spv
; RUN: %sprig --target=vulkan --no-reflection %s -S -o - \
; RUN:   | FileCheck %s --check-prefix=LINES --implicit-check-not=NonSemantic
; RUN: not %sprig --target=vulkan --debug-info=ocl-100 %s -o %t.spv 2>&1 \
; RUN:   | grep 'Vulkan does not take ocl-100'
; RUN: %check-case %s
target triple = "spirv64"

; LINES: OpLine

define internal spir_func i32 @twice(i32 %x) !dbg !20 {
  %y = shl i32 %x, 1
  ret i32 %y
}

; The three records in %entry and the first in %join have no value that SPIR-V can name.
; CHECK:         [[NOTHING:%.*]] = OpUndef %uint
; CHECK:         [[PIECE:%.*]] = {{.*}} DebugOperation Fragment 32 32
; CHECK:         %k = OpFunction
; CHECK-COUNT-4: DebugValue %{{[0-9]+}} [[NOTHING]]
; CHECK-NEXT:    DebugValue %{{[0-9]+}} %{{[0-9]+}}
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) !dbg !3 {
entry:
  %x = load i32, ptr addrspace(1) %in
    #dbg_value(double 1.5, !5, !DIExpression(), !4)
    #dbg_value(!DIArgList(i32 %x, i32 %x), !7,
               !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !4)
    #dbg_value(i32 %x, !9, !DIExpression(DW_OP_constu, 3, DW_OP_shl, DW_OP_stack_value), !4)
  %odd = trunc i32 %x to i1
  br i1 %odd, label %then, label %join
then:
  %y = call spir_func i32 @twice(i32 %x), !dbg !DILocation(line: 0, scope: !3)
    #dbg_label(!DILabel(scope: !3, name: "here", file: !1, line: 3), !4)
  br label %join
join:
  %z = phi i32 [%x, %entry], [%y, %then], !dbg !4
    #dbg_value(i32 %y, !11, !DIExpression(), !4)
    #dbg_value(i32 %z, !5, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !4)
  store i32 %z, ptr addrspace(1) %out, !dbg !4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_Julia, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "k.jl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", scope: !DINamespace(name: "space", scope: null), file: !1,
                            line: 1, type: !DISubroutineType(types: !{null, !12, null}), unit: !0,
                            spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DILocalVariable(name: "real", scope: !3, type: !6)
!6 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!7 = !DILocalVariable(name: "open", scope: !3, type: !8)
!8 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, elements: !{!DISubrange(count: -1)})
!9 = !DILocalVariable(name: "huge", scope: !3, type: !10)
!10 = distinct !DICompositeType(tag: DW_TAG_class_type, name: "Itself", size: 68719476736,
                                elements: !{!13, !14})
!11 = !DILocalVariable(name: "untyped", scope: !3)
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64, dwarfAddressSpace: 4)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "self", scope: !10, baseType: !10)
!14 = !DIDerivedType(tag: DW_TAG_inheritance, scope: !10, baseType: !15, extraData: i32 0)
!15 = !DICompositeType(tag: DW_TAG_structure_type, name: "Base", flags: DIFlagFwdDecl)
!20 = distinct !DISubprogram(name: "twice", file: !1, type: !DISubroutineType(types: !{}), unit: !0,
                             spFlags: DISPFlagDefinition)
