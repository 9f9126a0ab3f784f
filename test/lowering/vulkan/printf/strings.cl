// A %s may be any pointer: into a table, into the middle of a literal, or into a buffer.
// DEFINE: %{launch} = -- --global=1 zeros:i32:1 --print i32:1 buffer:u8:104,111,115,116,0,0,0,0
// RUN: %check-run %s --api=vulkan --clang=-w %{launch}
// RUN: %check-run %s --api=vulkan --clang='-w --target=spirv32' --vulkan=--lacks=shaderInt8 %{launch}
// Lavapipe 26 loads from a uniform device address even in a branch that no work-item takes.
// RUN: %check-run %s --driver=lavapipe --clang=-w --vulkan=--physical-storage-buffers %{launch}
// CHECK:      green een 7
// CHECK-NEXT: item
// CHECK-NEXT: other
// CHECK-NEXT: < green><green ><gr>< gre><green>< ><>
// CHECK-NEXT: 1 host 2.5 literal 100% ost
// CHECK-NEXT: ue
// CHECK-NEXT: abc
// CHECK-NEXT: k.0: 0

constant char names[3][8] = {"red", "green", "blue"};
constant char unended[3] = "abc";

__attribute__((noinline)) void say(constant char *text) { printf("%s\n", text); }
__attribute__((noinline)) constant char *name(int i) { return names[i] + i; }

kernel void k(global int *out, int i, constant char *host) {
  *out = printf("%s %s %d\n", names[i], names[1] + 2, 7);
  say("-item" + i);
  say("other");
  constant char *s = names[i];
  printf("<%6s><%-6s><%.2s><%4.3s><%2s><%1.0s><%s>\n", s, s, s, s, s, s, s + 5);
  printf("%d %s %.1f %s 100%% %s\n", i, host, 2.5f, "literal", host + i);
  printf("%s\n", name(i + 1));
  printf("%.3s\n", unended + i - 1);
}
