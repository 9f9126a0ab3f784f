#include "device.h"

OPAQUE void say(const char *format, long long number, const char *word) { printf(format, number, word); }

DEVICE static int run(int i) {
  if (i == 3) {
    printf("%lld %llx %zu %td %jd %hhd%%\n", -5000000000LL * i, 1ULL << 40, sizeof(long) * i, -1L, 7L, 300);
    printf("[%*d] [%*d] [%.*f] [%.*s] [%-6s] %c\n", 5, i, -4, i, 2, i / 7.0, -1, "all", i & 1 ? "odd" : "even", 'a' + i);
    say("%lld %s\n", i, "apples");
    say("%lli %s!\n", 1LL << 35, "pears");
  }
  return i;
}
