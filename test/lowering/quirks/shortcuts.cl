// With no profile, emulations and workarounds are behind constants, whose ids follow the ABI's.
// DEFINE: %{list} = %sprig %s --target=vulkan -o %t.spv --reflect=-
// RUN: %{list} | FileCheck %s --check-prefix=ALL
// ALL:      "work_dim", "spec_id": 3
// ALL:      "shortcuts": [
// ALL-NEXT: {"kind": "shortcut", "name": "no-quirk=idle-work-items", "spec_id": 4},
// ALL-NEXT: {"kind": "shortcut", "name": "no-quirk=loop-results", "spec_id": 5},
// ALL-DAG:  "name": "fused-fma=32"
// ALL-DAG:  "name": "fused-fma=64"
// ALL-DAG:  "name": "ieee-divide-sqrt=64"

// What an option settles either way, or the module lacks, is not offered.
// RUN: %{list} --fused-fma=32 --no-fused-fma=64 --no-ieee-divide-sqrt --quirk=loop-results \
// RUN:   --no-quirk=idle-work-items | not grep shortcut
// RUN: %{list} --kernel=plain | not grep shortcut
// RUN: %{list} --kernel=looping_library | grep no-quirk=loop-results
// RUN: %{list} --denorm-preserve=64 | not grep =64

// Right with what sprig-run knows of each driver, and with the defaults.
// DEFINE: %{run} = %check-run %s --api=vulkan -- --kernel=k --global=3 buffer:i32:1,3,2,1,4 \
// DEFINE:   buffer:f32:4097,4097,-16785408 buffer:f64:134217729,134217729,-18014398777917440 \
// DEFINE:   zeros:f32:3 --print
// RUN: %{run}
// RUN: %{run} --spec=4:u32:0 --spec=5:u32:0 --spec=6:u32:0 --spec=7:u32:0 --spec=8:u32:0
// CHECK: k.3: 2124 2124 2124

kernel void k(global const int *p, global const float *x, global const double *y,
              global float *out) {
  int at = get_global_id(0), found, sum = 0;
  do
    found = p[at++];
  while (found & 1);
  for (int i = 0; p[i] != 4; i++)
    sum += p[i] == 2;
  out[get_global_id(0)] = 1000 * found + 100 * fma(x[0], x[1], x[2]) + 20 * fma(y[0], y[1], y[2]) +
                          y[0] / y[1] + 2 * sum + get_work_dim();
}

kernel void plain(global float *p) { p[0] = sqrt(p[1] * p[2] + 1); }

kernel void looping_library(global float *p) { p[0] = fmod(p[1], p[2]); }
