// The guard of a function's static variable. Its first byte says that the variable is initialised,
// and the rest is ours (Itanium C++ ABI, "One-time Construction API"). See lowering/libc/guards.c.
#include "libc.h"

enum { UNTOUCHED, BUSY, DONE };

// 1 if the caller is to initialise the variable, 0 if that is done, and -1 if another is doing it.
int OWN(try_guard)(uint *guard) {
  uint state = UNTOUCHED;
  if (__atomic_compare_exchange_n(guard + 1, &state, BUSY, false, __ATOMIC_ACQUIRE,
                                  __ATOMIC_ACQUIRE))
    return 1;
  return state == DONE ? 0 : -1;
}

void OWN(release_guard)(uint *guard) {
  __atomic_store_n(guard, 1, __ATOMIC_RELEASE);
  __atomic_store_n(guard + 1, DONE, __ATOMIC_RELEASE);
}
