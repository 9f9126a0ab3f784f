// usage: cached FILE [FLAG...]
// Runs the only kernel on Vulkan, and prints its result and what the start took.
#include "mock_vulkan.h"
#include "user.h"

#include <sys/resource.h>

static void on_text(void *user, SprigTextKind kind, const char *text, size_t size) {
  (void)user, (void)kind;
  fwrite(text, 1, size, stdout);
}

int main(int argc, char **argv) {
  assert(argc >= 2);
  SprigDevice *device;
  SprigModule *module;
  struct rusage before, after;
  getrusage(RUSAGE_CHILDREN, &before);
  OK(sprig_device_open(&(SprigDeviceOptions){.on_text = on_text}, &device));
  OK(sprig_module_load_file(device, argv[1],
                            &(SprigModuleOptions){.flags = (const char **)argv + 2}, &module));
  getrusage(RUSAGE_CHILDREN, &after);
  bool has_probed = mock.pipelines;
  SprigBuffer *out = zeros(device, 4);
  OK(LAUNCH(kernel_of(module, NULL), 1, BUFFER(out)));
  printf("%u%s%s%s\n", word_at(out, 0), has_probed ? " probed" : "",
         after.ru_minflt > before.ru_minflt ? " translated" : "",
         mock.cached_pipelines ? "" : " compiled");
  OK(sprig_device_close(device));
}
