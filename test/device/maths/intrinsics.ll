; LLVM's own operations reach the library, in any format and at any width. Results that are not
; exact are rounded coarsely, so that they equal the host's.
; REQUIRES: llvm-20
; RUN: %check-case %s --api=vulkan
target triple = "spirv64-unknown-unknown"

define void @put(ptr addrspace(1) %out, i64 %slot, <5 x float> %value) {
  %scaled = fmul <5 x float> %value, splat (float 64.0)
  %whole = call <5 x float> @llvm.rint(<5 x float> %scaled)
  %at = getelementptr [5 x float], ptr addrspace(1) %out, i64 %slot
  store <5 x float> %whole, ptr addrspace(1) %at, align 4
  ret void
}

define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in) {
  %bytes = load <5 x i8>, ptr addrspace(1) %in, align 1
  %whole = uitofp <5 x i8> %bytes to <5 x float>
  %x = fdiv <5 x float> %whole, splat (float 53.0)
  store <5 x float> %x, ptr addrspace(1) %out, align 4

  %rest = frem <5 x float> splat (float 0x47E0000000000000), %whole
  call void @put(ptr addrspace(1) %out, i64 1, <5 x float> %rest)

  %both = call {<5 x float>, <5 x float>} @llvm.sincos(<5 x float> %x)
  %sine = extractvalue {<5 x float>, <5 x float>} %both, 0
  %cosine = extractvalue {<5 x float>, <5 x float>} %both, 1
  %angle = call <5 x float> @llvm.atan2(<5 x float> %sine, <5 x float> %cosine)
  call void @put(ptr addrspace(1) %out, i64 2, <5 x float> %angle)

  %double = fpext <5 x float> %x to <5 x double>
  %power = call <5 x double> @llvm.pow(<5 x double> %double, <5 x double> %double)
  %log = call afn <5 x double> @llvm.log10(<5 x double> %power)
  %single = fptrunc <5 x double> %log to <5 x float>
  call void @put(ptr addrspace(1) %out, i64 3, <5 x float> %single)

  %half = fptrunc <5 x float> %x to <5 x half>
  %root = call <5 x half> @llvm.sqrt(<5 x half> %half)
  %root.wide = fpext <5 x half> %root to <5 x float>
  call void @put(ptr addrspace(1) %out, i64 4, <5 x float> %root.wide)

  %square = fmul <5 x float> %x, %x
  %negated = fneg <5 x float> %square
  %lost = call <5 x float> @llvm.fma(<5 x float> %x, <5 x float> %x, <5 x float> %negated)
  %lost.at = getelementptr [5 x float], ptr addrspace(1) %out, i64 5
  store <5 x float> %lost, ptr addrspace(1) %lost.at, align 4
  ret void
}
