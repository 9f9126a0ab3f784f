// The inverse root of a double is one library function, since drivers divide doubles slowly.
// RUN: %sprig %s --target=vulkan -cl-fast-relaxed-math --print-after=library-builtins -o %t.spv \
// RUN:   2>&1 | FileCheck %s --check-prefix=IR --implicit-check-not=fdiv
// RUN: %sprig %s --target=vulkan -cl-fast-relaxed-math --lacks=shaderInt64 -o %t.spv
// RUN: %check-run %s -- --global=1 buffer:f64:16,0,4 --print
// IR-COUNT-2: call {{.*}} @__sprig_rsqrt_f64
// CHECK: k.0: 0.25 0 1
kernel void k(global double *x) {
  x[0] = rsqrt(x[0]);
  double2 unit = normalize((double2)(x[1], x[2]));
  x[1] = unit.x;
  x[2] = unit.y;
}
