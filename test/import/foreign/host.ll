; A function for a host becomes a kernel when --kernel names it, by its symbol or as in C++.
; RUN: %check-run %s --sprig=--kernel=fill -- --global=2 --local=2 zeros:i32:2 --print
; CHECK: _Z4fillPi.0: 0 1
; RUN: %sprig %s --kernel='fill(int*)' -S -o - | FileCheck %s --check-prefix=NAMES
; NAMES: OpString "sprig.name _Z4fillPi
; NAMES-NEXT: fill{{$}}
; NAMES-NEXT: fill(int*)"
; RUN: not %sprig %s --kernel=other -o %t.spv 2>&1 | FileCheck %s --check-prefix=MISSING
; MISSING: there is no kernel 'other'
target triple = "x86_64-pc-linux-gnu"

declare i64 @_Z13get_global_idj(i32)

define void @_Z4fillPi(ptr %out) {
  %id = call i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr i32, ptr %out, i64 %id
  %value = trunc i64 %id to i32
  store i32 %value, ptr %at
  ret void
}
