// The characters of one call stay together among those of other work-items, and stop where the
// buffer ends.
// RUN: %check-run %s --api=vulkan -- --kernel=together --global=4 --local=4
// CHECK-DAG: <abcd>
// CHECK-DAG: <bcd>
// CHECK-DAG: <cd>
// CHECK-DAG: <d>
// DEFINE: %{cut} = %check-run %s --api=vulkan --check-prefix=CUT
// RUN: %{cut} --vulkan=--printf-buffer-size=24 -- --kernel=cut zeros:i32:1 --print
// RUN: %{cut} --vulkan=--printf-buffer-size=28 -- --kernel=cut zeros:i32:1 --print
// CUT: <abcut.0: -1

constant char letters[] = "abcd";

kernel void together(void) { printf("<%s>\n", letters + get_global_id(0)); }
kernel void cut(global int *out) { *out = printf("<%s", letters + get_global_id(0)); }
