// Linked into a copy of sprig-run, whose --time is then the process's CPU time. That is the cost of
// a launch on a software driver, whatever else the machine is doing.
#include <sched.h>
#include <stdlib.h>
#include <time.h>

// Linux counts the time of a thread on another processor late, so all share one.
__attribute__((constructor)) static void keep_to_one_processor(void) {
  cpu_set_t set;
  CPU_ZERO(&set);
  CPU_SET((size_t)sched_getcpu(), &set);
  if (sched_setaffinity(0, sizeof set, &set))
    abort();
}

double cpu_seconds(void) __asm__("__wrap_seconds_now");
double cpu_seconds(void) { return (double)clock() / CLOCKS_PER_SEC; }
