// usage: soak vulkan|opencl KERNELS THREADS ROUNDS
// Threads share one device and its kernels. In a round each allocates, launches and frees. After
// the first fifth of the rounds, the heap must stay flat.
#include "user.h"

#include <malloc.h>
#include <pthread.h>

enum { MOST_THREADS = 16, PHASES = 5, SLACK = 1 << 20 };

static SprigDevice *device;
static SprigModule *module;
static uint32_t rounds; // for a thread, in a phase

static void *work(void *unused) {
  SprigKernel *add = kernel_of(module, "add"), *triple = kernel_of(module, "triple");
  SprigBuffer *result = zeros(device, 4);
  for (uint32_t i = 0; i < rounds; i++) {
    SprigBuffer *scratch = zeros(device, 4 + (i % 64));
    SprigEvent *event;
    OK(sprig_buffer_write(scratch, 0, &i, sizeof i));
    OK(LAUNCH(add, 1, BUFFER(scratch), VALUE(uint32_t, 7)));
    OK(LAUNCH(triple, 1, BUFFER(result), BUFFER(scratch)));
    sprig_buffer_destroy(scratch);
    if (i % 50 != 49)
      continue;
    OK(sprig_event_create(device, &event));
    assert(word_at(result, 0) == 3 * (i + 7));
    sprig_event_destroy(event);
  }
  sprig_buffer_destroy(result);
  return unused;
}

static size_t run_phase(int thread_count) {
  pthread_t threads[MOST_THREADS];
  for (int i = 0; i < thread_count; i++)
    assert(pthread_create(&threads[i], NULL, work, NULL) == 0);
  for (int i = 0; i < thread_count; i++)
    pthread_join(threads[i], NULL);
  OK(sprig_device_wait(device));
  struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

int main(int argc, char **argv) {
  assert(argc == 5);
  long thread_count = strtol(argv[3], NULL, 10), all_rounds = strtol(argv[4], NULL, 10);
  assert(thread_count > 0 && thread_count <= MOST_THREADS);
  rounds = (uint32_t)(all_rounds / thread_count / PHASES);
  OK(sprig_device_open(&(SprigDeviceOptions){api_named(argv[1]), .validate = true}, &device));
  OK(sprig_module_load_file(device, argv[2], NULL, &module));
  size_t first = run_phase((int)thread_count), last = 0;
  for (int phase = 1; phase < PHASES; phase++)
    last = run_phase((int)thread_count);
  printf("the heap went from %zu KiB to %zu KiB\n", first >> 10, last >> 10);
  OK(sprig_device_close(device));
  return last > first + SLACK;
}
