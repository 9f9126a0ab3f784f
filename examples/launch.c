// Translates saxpy.cl for the best Vulkan device, and runs it twice on buffers that stay there.
//
//   cc launch.c $(pkg-config --cflags --libs sprig-runtime) -o launch
//   ./launch saxpy.cl
#include <sprig_runtime.h>
#include <stdio.h>
#include <stdlib.h>

static void check(const SprigError *error) {
  if (!error)
    return;
  fprintf(stderr, "%s\n", error->message);
  exit(EXIT_FAILURE);
}

static SprigBuffer *buffer_of(SprigDevice *device, const void *data, size_t size) {
  SprigBuffer *buffer;
  check(sprig_buffer_create(device, size, SPRIG_MEMORY_DEVICE, &buffer));
  check(sprig_buffer_write(buffer, 0, data, size));
  return buffer;
}

int main(int argc, char **argv) {
  SprigDevice *device;
  SprigModule *module;
  SprigKernel *saxpy;
  check(sprig_device_open(NULL, &device));
  check(sprig_module_load_file(device, argc > 1 ? argv[1] : "saxpy.cl", NULL, &module));
  check(sprig_module_kernel(module, "saxpy", &saxpy));

  float y[] = {10, 20, 30, 40}, x[] = {0, 1, 2, 3}, a = 2;
  SprigArgument arguments[] = {{SPRIG_ARGUMENT_BUFFER, .buffer = buffer_of(device, y, sizeof y)},
                               {SPRIG_ARGUMENT_BUFFER, .buffer = buffer_of(device, x, sizeof x)},
                               {SPRIG_ARGUMENT_VALUE, .value = &a, .size = sizeof a}};
  SprigLaunch launch = {
      .dimensions = 1, .global = {4}, .arguments = arguments, .argument_count = 3};
  check(sprig_launch(saxpy, &launch));
  check(sprig_launch(saxpy, &launch));
  check(sprig_buffer_read(arguments[0].buffer, 0, y, sizeof y));
  printf("%g %g %g %g\n", y[0], y[1], y[2], y[3]);
  check(sprig_device_close(device));
}
