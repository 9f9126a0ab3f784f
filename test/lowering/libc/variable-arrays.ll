; An array of 800 bytes or more is made 100,000 times, so its memory must be given back.
; RUN: not %sprig %s -o %t.spv 2>&1 | FileCheck %s --check-prefix REFUSED
; REFUSED: a variable-length alloca is not supported: {{.*}} --spirv-ext=+SPV_INTEL_variable_length_array
; RUN: %sprig %s --spirv-ext=+SPV_INTEL_variable_length_array -S -o - | FileCheck %s
; CHECK: OpCapability VariableLengthArrayINTEL
; CHECK: %[[SAVED:.*]] = OpSaveMemoryINTEL
; CHECK: OpVariableLengthArrayINTEL %_ptr_Function_uchar
; CHECK: OpRestoreMemoryINTEL %[[SAVED]]
target triple = "spirv64"

define spir_kernel void @k(ptr addrspace(1) %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i64 [0, %entry], [%more, %loop]
  %saved = call ptr @llvm.stacksave()
  %array = alloca i64, i32 %n, align 8
  %at = urem i32 %i, %n
  %slot = getelementptr i64, ptr %array, i32 %at
  store volatile i64 3, ptr %slot
  %value = load volatile i64, ptr %slot
  %more = add i64 %sum, %value
  call void @llvm.stackrestore(ptr %saved)
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 100000
  br i1 %again, label %loop, label %end
end:
  store i64 %more, ptr addrspace(1) %out
  ret void
}
