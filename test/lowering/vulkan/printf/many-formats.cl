// Calls that may each have many formats share the code that prints them.
// RUN: %check-run %s --api=vulkan --clang=-w -- --global=1 i32:79 f32:1.5
// RUN: %sprig --target=vulkan -w %s --lacks=shaderFloat64 --reflect=- -o %t.spv \
// RUN:   | grep '"79 %%d' | count 2
// CHECK:      79 1
// CHECK-NEXT: last 2 two 1.5
// CHECK-NEXT: 10 3
#define ONE(n) #n " %d\n",
#define TEN(n)                                                                                     \
  ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4) ONE(n##5) ONE(n##6) ONE(n##7) ONE(n##8) ONE(n##9)
constant char *constant formats[] = {TEN(1) TEN(2) TEN(3) TEN(4) TEN(5) TEN(6) TEN(7) "last %d %s %.1f\n"};

kernel void k(int i, float f) {
  printf(formats[i - 10], 1, "one", f);
  printf(formats[i - 9], 2, "two", f);
  printf(formats[i - 79], 3);
}
