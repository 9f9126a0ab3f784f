#include "plugin/stack.h"

#include <pthread.h>
#include <sys/mman.h>

enum { GUARD = 1 << 16, BASE_STACK = 8 << 20, STACK_FOR_A_BYTE = 1024 };

static void *run_on(char *stack, size_t size, void *(*work)(void *), void *detail) {
  pthread_attr_t attributes;
  pthread_t thread;
  void *result = NULL;
  pthread_attr_init(&attributes);
  if (pthread_attr_setstack(&attributes, stack, size) == 0 &&
      pthread_create(&thread, &attributes, work, detail) == 0)
    pthread_join(thread, &result);
  pthread_attr_destroy(&attributes);
  return result;
}

// Only the pages that get used take memory. A stack that pthread_create makes would count in full.
void *run_with_stack_for(size_t input_size, void *(*work)(void *), void *detail) {
  size_t size = BASE_STACK + STACK_FOR_A_BYTE * input_size;
  char *start = mmap(NULL, GUARD + size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (start == MAP_FAILED)
    return NULL;
  mprotect(start, GUARD, PROT_NONE);
  void *result = run_on(start + GUARD, size, work, detail);
  munmap(start, GUARD + size);
  return result;
}
