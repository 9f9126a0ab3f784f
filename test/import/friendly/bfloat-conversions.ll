; The conversions round to nearest even, with their extension and without it.
; DEFINE: %{launch} = zeros:x32:5 --print buffer:x32:3f808000,3f818000,3f808001,7f7fffff
; RUN: %check-run %s -- %{launch}
; CHECK: k.0: 3f800000 3f820000 3f810000 7f800000 00003f82
; RUN: %sprig %s --spirv-ext=+SPV_INTEL_bfloat16_conversion -o %t.spv
; RUN: %if intel %{ %on-intel %sprig-run %t.spv %{launch} | FileCheck %s %}
; RUN: %if recent-spirv-headers %{ spirv-dis %t.spv | grep BF16 | count 3 %}
target triple = "spir64"

declare spir_func i16 @_Z27__spirv_ConvertFToBF16INTELf(float)
declare spir_func <4 x i16> @_Z27__spirv_ConvertFToBF16INTELDv4_f(<4 x float>)
declare spir_func <4 x float> @_Z27__spirv_ConvertBF16ToFINTELDv4_t(<4 x i16>)

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %floats = load <4 x float>, ptr addrspace(1) %in
  %narrow = call spir_func <4 x i16> @_Z27__spirv_ConvertFToBF16INTELDv4_f(<4 x float> %floats)
  %wide = call spir_func <4 x float> @_Z27__spirv_ConvertBF16ToFINTELDv4_t(<4 x i16> %narrow)
  store <4 x float> %wide, ptr addrspace(1) %out
  %second = extractelement <4 x float> %floats, i32 1
  %bits = call spir_func i16 @_Z27__spirv_ConvertFToBF16INTELf(float %second)
  %word = zext i16 %bits to i32
  %last = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %word, ptr addrspace(1) %last
  ret void
}
