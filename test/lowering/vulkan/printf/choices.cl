// Strings that are chosen at run time, as the optimiser does when it merges two calls.
// RUN: %check-run %s --api=vulkan -- --global=1 i32:1
// RUN: %check-run %s --api=vulkan --vulkan=--physical-storage-buffers -- --global=1 i32:1
// CHECK:      odd 1
// CHECK-NEXT: yes
// CHECK-NEXT: one
// CHECK-NEXT: passed on
// CHECK-NEXT: (null)

constant char *constant names[] = {"zero", "one"};

__attribute__((noinline)) void say(constant char *text) { printf("%s\n", text); }

kernel void k(int i) {
  if (i & 1)
    printf("odd %d\n", i);
  else
    printf("even %d\n", i);
  printf("%s\n", i ? "yes" : "no");
  say(names[i]);
  say("passed on");
  printf("%s\n", (void *)0);
}
