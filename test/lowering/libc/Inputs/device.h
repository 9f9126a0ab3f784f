// Lets one source be a HIP kernel and a native program. It defines run(i), and both print
// run(0) to run(7).
#ifdef __HIP__
#define DEVICE __attribute__((device))
DEVICE unsigned long get_global_id(unsigned);
#else
#define DEVICE
#endif
typedef __SIZE_TYPE__ size_t;
#define OPAQUE DEVICE __attribute__((noinline))
extern "C" DEVICE int printf(const char *, ...);

DEVICE static int run(int i);
#ifdef __HIP__
extern "C" __attribute__((global)) void k(int *out) {
  out[get_global_id(0)] = run(get_global_id(0));
}
#else
int main() {
  int out[8];
  for (int i = 0; i < 8; i++)
    out[i] = run(i);
  printf("k.0:");
  for (int value : out)
    printf(" %d", value);
  printf("\n");
}
#endif
