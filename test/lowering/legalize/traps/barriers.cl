// Work-items trap before and between barriers, in a loop and in callees, and the others finish. In
// the second group all of them trap.
// RUN: %check-run %s --sprig=--verify-each -- --global=16 --local=8 zeros:i32:16 --print
// RUN: %check-run %s --clang=-g -- --global=16 --local=8 zeros:i32:16 --print
// CHECK: k.0: -1 1021 -1 1052 -2 -3 1001 7 -1 -1 -1 -1 -1 -1 -1 -1
typedef struct {
  int add, spare[7];
} Step;

__attribute__((noinline)) void require(bool good) {
  if (!good)
    __builtin_trap();
}

__attribute__((noinline)) int exchange(local int *tile, int value, Step step, bool good) {
  int id = get_local_id(0);
  tile[id] = value + step.add++;
  barrier(CLK_LOCAL_MEM_FENCE);
  require(good);
  value = tile[(id + 1) % 8];
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}

kernel void k(global int *out) {
  local int tile[8];
  int id = get_local_id(0), value = 10 * id;
  // LLVM deletes a plain store that only a trap keeps from being overwritten.
  volatile global int *own = out + get_global_id(0);
  tile[id] = value;
  *own = -1;
  require(id != 0 && get_group_id(0) == 0);
  bool is_last = value == 70;
  Step step = {1};
  for (int round = 0; round < 3; round++) {
    *own = -1 - round;
    value = exchange(tile, value, step, id != (round ? 3 + round : 2));
  }
  *own = is_last ? 7 : 1000 + value;
}
