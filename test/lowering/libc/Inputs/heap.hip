#include "device.h"
extern "C" DEVICE void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t),
    *aligned_alloc(size_t, size_t), free(void *);

// In all it asks for several times the 128 KiB that the test gives it.
DEVICE static int run(int i) {
  int sum = 0;
  for (int round = 0; round < 40; round++) {
    int count = 1 + (round * 97 + i * 31) % (round & 1 ? 900 : 60);
    volatile int *block = (int *)calloc(count, sizeof(int));
    sum += block[count - 1] + block[0];
    block[count - 1] = round, block[0] = i;
    block = (int *)realloc((void *)block, (count + 50) * sizeof(int));
    void *volatile aligned = aligned_alloc(256, 256);
    sum += block[count - 1] + 2 * block[0] + (size_t)aligned % 256 + !aligned;
    free(aligned);
    free((void *)block);
  }
  void *volatile huge = malloc(-1UL / 2);
  free(huge);
  return sum + 10000 * !huge;
}
