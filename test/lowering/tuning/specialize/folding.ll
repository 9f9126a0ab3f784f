; Constants travel through phis, branches, calls and returns. Bad options are refused.
; DEFINE: %{fixed} = specialize=1=false;specialize=2=255
; RUN: %opt -passes='sprig-specialize<%{fixed}>,verify' -S %s | FileCheck %s --implicit-check-not=double
; RUN: %opt -passes='print<sprig-constants;%{fixed}>' -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=PRINT
; RUN: not %sprig --specialize=9=1 %s 2>&1 | grep 'no specialization constant has that id'
; RUN: not %sprig --specialize=2 %s 2>&1 | grep 'must have the form ID=VALUE'
; RUN: not %sprig --specialize=2=256 %s 2>&1 | grep "'256' does not fit the constant's type, i8"
; RUN: not %sprig --specialize=2=-129 %s 2>&1 | grep 'does not fit'
; RUN: not %sprig --specialize=2=1.5 %s 2>&1 | grep 'does not fit'
; RUN: not %sprig --specialize=1=2 %s 2>&1 | grep 'does not fit'
; RUN: not %sprig --specialize=3=1e39 %s 2>&1 | grep 'does not fit'
; RUN: not %sprig --specialize=3=fast %s 2>&1 | grep 'does not fit'
; RUN: not %sprig --work-group-size=4,0 %s 2>&1 | grep 'one to three sizes'
; RUN: not %sprig --work-group-size=4, %s 2>&1 | grep 'one to three sizes'
; RUN: not %sprig --work-group-size=8 %s 2>&1 | grep "is not the kernel's reqd_work_group_size"
; RUN: %sprig --work-group-size=4 --specialize=2=-128 --specialize=3=0x1.8p1 %s -o %t.spv
target triple = "spirv64"

declare spir_func i1 @_Z20__spirv_SpecConstantib(i32, i1)
declare spir_func i8 @_Z20__spirv_SpecConstantic(i32, i8)
declare spir_func float @_Z20__spirv_SpecConstantif(i32, float)
declare spir_func {i8, i8} @_Z29__spirv_SpecConstantCompositecc(i8, i8)

define internal spir_func i32 @slow(i32 %x) {
  %wide = uitofp i32 %x to double
  %back = fptoui double %wide to i32
  ret i32 %back
}

; %value is constant only if the loop is assumed not to change it until it is seen to.
; PRINT: @pick: %flag is i1 false
; PRINT: @pick: %value is i32 7
define internal spir_func i32 @pick(i1 %flag, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %latch]
  %value = phi i32 [7, %entry], [%next, %latch]
  %changed = icmp ne i32 %value, 7
  %either = or i1 %flag, %changed
  br i1 %either, label %change, label %latch
change:
  %other = call spir_func i32 @slow(i32 %i)
  br label %latch
latch:
  %next = phi i32 [%value, %loop], [%other, %change]
  %j = add i32 %i, 1
  %more = icmp ult i32 %j, %n
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %next
}

; Another module may call this with anything.
; CHECK-LABEL: @exported(
; CHECK-NEXT:  add i32 %x, 1
define spir_func i32 @exported(i32 %x) {
  %y = add i32 %x, 1
  ret i32 %y
}

; CHECK-LABEL: @k(
; CHECK-NOT:   switch
; CHECK:       call spir_func i32 @exported(i32 7)
; CHECK-NEXT:  store i32
; CHECK-NEXT:  %open = call spir_func float @_Z20__spirv_SpecConstantif(i32 3,
define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) !reqd_work_group_size !{i32 4, i32 1, i32 1} {
entry:
  %flag = call spir_func i1 @_Z20__spirv_SpecConstantib(i32 1, i1 true)
  %byte = call spir_func i8 @_Z20__spirv_SpecConstantic(i32 2, i8 0)
  %pair = call spir_func {i8, i8} @_Z29__spirv_SpecConstantCompositecc(i8 1, i8 %byte)
  %mode = extractvalue {i8, i8} %pair, 1
  switch i8 %mode, label %wide [i8 3, label %wide
                                i8 -1, label %narrow]
wide:
  store double 1.0, ptr addrspace(1) %out
  ret void
narrow:
  %picked = call spir_func i32 @pick(i1 %flag, i32 %n)
  %result = call spir_func i32 @exported(i32 %picked)
  store i32 %result, ptr addrspace(1) %out
  %open = call spir_func float @_Z20__spirv_SpecConstantif(i32 3, float 1.0)
  store float %open, ptr addrspace(1) %out
  ret void
}
