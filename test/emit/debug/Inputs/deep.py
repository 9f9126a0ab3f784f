"""Prints a kernel whose blocks, inlined calls and records are each nested DEPTH deep."""

import sys

depth = int(sys.argv[1])
block, call, record = (10 + part * (depth + 1) for part in range(3))
print(
    f"""target triple = "spirv64"
define spir_kernel void @k(i32 %x) !dbg !{block} {{
    #dbg_value(i32 %x, !3, !DIExpression(), !{call + depth})
  ret void
}}
!llvm.dbg.cu = !{{!0}}
!llvm.module.flags = !{{!2}}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "deep.c", directory: "")
!2 = !{{i32 2, !"Debug Info Version", i32 3}}
!3 = !DILocalVariable(name: "x", scope: !{block + depth}, type: !{record + depth})
!{block} = distinct !DISubprogram(name: "k", file: !1, unit: !0, spFlags: DISPFlagDefinition)
!{call} = distinct !DILocation(line: 1, scope: !{block})
!{record} = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)"""
)
for i in range(1, depth + 1):
    member = f'!DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !{record + i - 1}, size: 32)'
    print(f"!{block + i} = distinct !DILexicalBlock(scope: !{block + i - 1}, file: !1, line: {i})")
    print(f"!{call + i} = distinct !DILocation(scope: !{block + i}, inlinedAt: !{call + i - 1})")
    print(
        f"!{record + i} = distinct !DICompositeType(tag: DW_TAG_structure_type, size: 32, "
        f"elements: !{{{member}}})"
    )
