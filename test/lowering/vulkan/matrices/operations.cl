// Each kernel adds to 100 the components that are what plain arithmetic gives.
// REQUIRES: recent-spirv-tools
// DEFINE: %{each} = --global=8 --local=8 buffer:i32:100 --print zeros:i32:256
// DEFINE: %{run} = %sprig-run %t.spv --kernel=floats %{each} i32:0 --kernel=floats %{each} i32:1 \
// DEFINE:   --kernel=integers %{each}
// RUN: %sprig %s --target=vulkan -cl-std=CL3.0 --verify-each -o %t.spv
// RUN: %if recent-lavapipe && vulkan %{ %{run} | FileCheck %s %}
// RUN: %sprig %s --target=vulkan -cl-std=CL3.0 -O0 --verify-each -o %t.spv
// RUN: %if recent-lavapipe && vulkan %{ %{run} | FileCheck %s %}
// RUN: %sprig %s --target=vulkan -cl-std=CLC++ -o %t.spv
// CHECK: floats.0: 164
// CHECK: floats.0: 164
// CHECK: integers.0: 164

// Vulkan's memory model has no Coherent, so accesses and barriers say what is shared.
// RUN: %sprig %s --target=vulkan -cl-std=CL3.0 -S -o - | \
// RUN:   FileCheck %s --check-prefix=ASM --implicit-check-not=Coherent
// ASM: OpMemoryModel Logical Vulkan
// ASM-DAG: OpStore {{.*}} NonPrivatePointer
// ASM-DAG: OpControlBarrier %uint_2 %uint_{{[25]}} %uint_24904
// ASM-DAG: OpCooperativeMatrixLoadKHR {{.*}} NonPrivatePointer
// ASM-DAG: OpAtomicIAdd %uint %{{.*}} %uint_5
#include <sprig_matrix.h>

typedef SPRIG_MATRIX(half, 8, 8, SPRIG_MATRIX_A) A;
typedef SPRIG_MATRIX(half, 8, 8, SPRIG_MATRIX_B) B;
typedef SPRIG_MATRIX(float, 8, 8, SPRIG_MATRIX_ACCUMULATOR) C;
typedef SPRIG_MATRIX(half, 8, 8, SPRIG_MATRIX_ACCUMULATOR) Narrow;

#define ALIGNED __attribute__((aligned(16)))

static int left(int y, int x) { return y - 2 * x; }
static int right(int y, int x) { return 3 * y + x - 9; }

static int product(int y, int x) {
  int sum = 0;
  for (int i = 0; i < 8; i++)
    sum += left(y, i) * right(i, x);
  return sum;
}

__attribute__((noinline)) static C plus_product(C sum, local const half *a, B b) {
  return sprig_matrix_mul_add(sprig_matrix_load(A, a, 8, SPRIG_ROW_MAJOR), b, sum);
}

kernel void floats(global int *count, global float *out, int flag) {
  local half a[64] ALIGNED, negated[64] ALIGNED, narrow[64] ALIGNED;
  local ushort b[128] ALIGNED; // not the matrix's type
  int y = get_local_id(0);
  for (int x = 0; x < 8; x++) {
    a[8 * y + x] = left(y, x);
    b[16 * x + 8 + y] = as_ushort((half)right(y, x));
  }
  for (int i = 2 * y; i < 2 * y + 2; i++)
    ((local half4 *)negated)[i] = -vload4(i, a);
  barrier(CLK_LOCAL_MEM_FENCE);
  C one = sprig_matrix_fill(C, 1), two = sprig_matrix_add(one, one), zero = 0;
  B columns = sprig_matrix_load(B, (local half8 *)b + 1, 2, SPRIG_COLUMN_MAJOR);
  C sum = plus_product(flag ? two : zero, flag ? negated : a, columns);
  if (flag > y + 1) // the matrices then wait in variables at each barrier
    __builtin_trap();
  barrier(CLK_LOCAL_MEM_FENCE);
  sum = sprig_matrix_sub(sprig_matrix_scale(sum, 2), one);
  sprig_matrix_store(sum, out + 8, 16, SPRIG_COLUMN_MAJOR);
  sprig_matrix_store(sprig_matrix_convert(Narrow, sum), flag ? a : narrow, 8, SPRIG_ROW_MAJOR);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  for (int x = 0; x < 8; x++) {
    float expected = 2 * (flag ? 2 - product(y, x) : product(y, x)) - 1;
    atomic_add(count, out[16 * x + 8 + y] == expected && (flag ? a : narrow)[8 * y + x] == expected);
  }
}

kernel void integers(global int *count, global int *out) {
  typedef SPRIG_MATRIX(char, 8, 8, SPRIG_MATRIX_A) A;
  typedef SPRIG_MATRIX(char, 8, 8, SPRIG_MATRIX_B) B;
  typedef SPRIG_MATRIX(int, 8, 8, SPRIG_MATRIX_ACCUMULATOR) C;
  global char *bytes = (global char *)(out + 64);
  int y = get_local_id(0);
  for (int x = 0; x < 8; x++) {
    bytes[8 * y + x] = left(y, x);
    bytes[64 + 8 * y + x] = right(y, x);
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  C sum = sprig_matrix_mul_add(sprig_matrix_load(A, bytes, 8, SPRIG_ROW_MAJOR),
                               sprig_matrix_load(B, (global uint *)bytes + 16, 2, SPRIG_ROW_MAJOR),
                               sprig_matrix_fill(C, -5));
  sprig_matrix_store(sprig_matrix_add(sum, sum), out, 8, SPRIG_ROW_MAJOR);
  barrier(CLK_GLOBAL_MEM_FENCE);
  for (int x = 0; x < 8; x++)
    atomic_add(count, out[8 * y + x] == 2 * (product(y, x) - 5));
}
