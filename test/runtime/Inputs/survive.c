// usage: survive MODULE.spv
// Runs one program again and again, and each time a later call of Vulkan fails: first for want of
// memory, and then with a lost device. Each run gives the right answer or the right error, and
// leaves no object behind.
#include "mock_vulkan.h"
#include "user.h"

#define TRY(call)                                                                                  \
  do {                                                                                             \
    const SprigError *error = (call);                                                              \
    if (error)                                                                                     \
      return error;                                                                                \
  } while (0)

static const SprigError *run(SprigDevice *device, const char *path, SprigBuffer **x) {
  SprigModule *module;
  SprigKernel *add, *tally;
  SprigBuffer *image;
  SprigEvent *event;
  uint32_t word = 0;
  TRY(sprig_module_load_file(device, path, NULL, &module));
  TRY(sprig_module_kernel(module, "add", &add));
  TRY(sprig_module_kernel(module, "tally", &tally));
  TRY(sprig_buffer_create(device, 4, SPRIG_MEMORY_DEVICE, x));
  TRY(sprig_image_create(device, &(SprigImageFormat){"2d", {1, 1}, "r", "float"}, &image));
  TRY(sprig_buffer_write(*x, 0, &(uint32_t){40}, 4));
  TRY(LAUNCH(add, 1, BUFFER(*x), VALUE(uint32_t, 2)));
  sprig_buffer_destroy(image);
  TRY(sprig_event_create(device, &event));
  TRY(sprig_event_wait(event));
  TRY(sprig_buffer_read(*x, 0, &word, 4));
  assert(word == 42);
  return NULL;
}

// False once the run needs fewer calls than that.
static bool survives(const char *path, long failing_call, bool loses) {
  SprigDevice *device;
  SprigBuffer *x = NULL;
  OK(sprig_device_open(&(SprigDeviceOptions){.no_cache = true}, &device));
  mock = (Mock){.countdown = failing_call, .loses = loses};
  const SprigError *error = run(device, path, &x);
  bool has_failed = mock.has_failed, is_lost = error && error->kind == SPRIG_ERROR_LOST;
  assert(error ? has_failed && (is_lost || error->kind == SPRIG_ERROR_MEMORY)
               : !has_failed || !loses);
  sprig_error_destroy(error);
  mock.countdown = 0;
  if (is_lost) {
    FAILS(sprig_device_wait(device), LOST, loses ? "the device is lost" : "out of memory");
    sprig_buffer_destroy(x);
    FAILS(sprig_device_close(device), LOST, "");
  } else {
    OK(run(device, path, &x));
    OK(sprig_device_close(device));
  }
  assert(!mock.objects);
  return has_failed;
}

int main(int argc, char **argv) {
  assert(argc == 2);
  SprigDevice *keeps_driver_loaded;
  OK(sprig_device_open(&(SprigDeviceOptions){.no_cache = true}, &keeps_driver_loaded));
  for (int loses = 0; loses < 2; loses++) {
    long call = 1;
    while (survives(argv[1], call, loses))
      call++;
    assert(call > (loses ? 2 : 20));
  }
  OK(sprig_device_close(keeps_driver_loaded));
}
