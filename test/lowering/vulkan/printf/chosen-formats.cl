// A format may come through a call, a result or memory, if it is one of the module's literals.
// RUN: %check-run %s --api=vulkan --clang=-w -- --global=1 zeros:i32:1 --print i32:1
// CHECK:      first 1
// CHECK-NEXT: second ext
// CHECK-NEXT: odd 1
// CHECK-NEXT: table b
// CHECK-NEXT: private 0x1
// CHECK-NEXT: k.0: 0

constant char *constant table[] = {"table a\n", "-table b\n" + 1};

__attribute__((noinline)) int say(constant char *format, int number, constant char *text) {
  return printf(format, number, text);
}
__attribute__((noinline)) constant char *choose(int i) { return i & 1 ? "odd %d\n" : "even %d\n"; }

kernel void k(global int *out, int i) {
  *out = say("first %d\n", i, "unused") + say("secon%c %s\n", 'd', "text" + i);
  printf(choose(i), i);
  printf(table[i]);
  constant char *own[] = {"private %d\n", "private %#x\n"};
  printf(own[i], i);
}
