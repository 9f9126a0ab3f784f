; Which liberties each floating-point operation gets, and what the module then assumes.
; RUN: %sprig --target=vulkan %s -o %t.spv --reflect=%t.json
; RUN: %spirv-dis %t.spv | FileCheck %s
; RUN: FileCheck %s --check-prefix=ASSUMES < %t.json
; CHECK: OpDecorate [[NARROW:%[0-9]+]] NoContraction
; CHECK: OpDecorate [[ROOT:%[0-9]+]] NoContraction
; CHECK: [[NARROW]] = OpFConvert %float
; CHECK: [[ROOT]] = OpExtInst %float %{{.*}} Sqrt
; ASSUMES: "assumes": ["functions_keep_special_values", "sqrt_within_3_ulp", "ieee_doubles", "keeps_subnormal_doubles", "harmless_conversion_overflow"],

; RUN: %sprig --target=vulkan %s -o %t.spv --reflect=%t.json --denorm-preserve=64 --ieee-divide-sqrt \
; RUN:   --lacks=shaderRoundingModeRTEFloat32 --lacks=shaderSignedZeroInfNanPreserveFloat64
; RUN: FileCheck %s --check-prefix=LACKS < %t.json
; LACKS: "assumes": ["rounds_to_nearest", "keeps_special_values", "functions_keep_special_values", "ieee_doubles", "harmless_conversion_overflow"],

; RUN: %sprig --target=vulkan %s -o %t.spv --reflect=%t.json --kernel=copies
; RUN: grep -F '"assumes": [],' %t.json

; The extension replaces the decoration and the mode, in the library's functions too. An operation
; may fuse only with an operand that allows it as well.
; RUN: %if recent-spirv-tools %{ \
; RUN:   %sprig --target=vulkan --has=shaderFloatControls2 %s -o %t.spv --reflect=%t.json && \
; RUN:   %spirv-dis %t.spv | FileCheck %s --check-prefix=TWO --implicit-check-not=NoContraction \
; RUN:     --implicit-check-not=SignedZeroInfNanPreserve --implicit-check-not=FPFastMathMode && \
; RUN:   FileCheck %s --check-prefix=FEATURES < %t.json %}
; TWO: OpCapability FloatControls2
; TWO: OpExecutionModeId %k FPFastMathDefault %float %uint_0
; TWO: OpExecutionModeId %k FPFastMathDefault %double %uint_0
; TWO: FPFastMathMode NotNaN{{$}}
; TWO: FPFastMathMode NotNaN|NotInf|NSZ|AllowRecip{{$}}
; TWO: FPFastMathMode AllowContract{{$}}
; FEATURES: "features": [{{.*}}"shaderSignedZeroInfNanPreserveFloat32"{{.*}}"shaderFloatControls2"
; FEATURES: "assumes": ["sqrt_within_3_ulp",

; Before SPIR-V 1.2 there is no such extension.
; RUN: %sprig --target=vulkan --has=shaderFloatControls2 --spirv-max-version=1.0 %s -o - \
; RUN:   | %spirv-dis | FileCheck %s
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, double %x) {
  %narrow = fptrunc double %x to float
  %root = call nnan float @llvm.sqrt.f32(float %narrow), !fpmath !{float 3.0}
  %alone = fmul fast float %root, %root
  %fused = fadd contract float %alone, %alone
  %sine = call float @llvm.sin.f32(float %fused)
  %wide = fpext float %sine to double
  %sum = fadd double %wide, %x
  %whole = fptosi double %sum to i32
  store i32 %whole, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @copies(ptr addrspace(1) %out, float %x) {
  store float %x, ptr addrspace(1) %out
  ret void
}
