#include "tools/sprig-run/task.h"

#include "tools/sprig-run/files.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void read_back(const Contents *contents) {
  check(sprig_buffer_read(contents->buffer, 0, contents->bytes.data, contents->bytes.size));
}

// Afterwards the host's copy is what each run of the launch starts from.
static SprigBuffer *buffer_for(SprigDevice *device, Contents *contents) {
  if (contents->buffer)
    return contents->buffer;
  load_contents(contents);
  check(contents->image.shape ? sprig_image_create(device, &contents->image, &contents->buffer)
                              : sprig_buffer_create(device, contents->bytes.size,
                                                    SPRIG_MEMORY_DEVICE, &contents->buffer));
  return contents->buffer;
}

// Vulkan compiles while it queues a launch, and starts it only at the wait.
static double run_once(SprigDevice *device, SprigKernel *kernel, const Task *task,
                       const SprigLaunch *launch) {
  for (size_t i = 0; i < launch->argument_count; i++) {
    const Contents *contents = task->arguments[i].contents;
    if (contents)
      check(sprig_buffer_write(contents->buffer, 0, contents->bytes.data, contents->bytes.size));
  }
  check(sprig_device_wait(device));
  double start = seconds_now();
  check(sprig_launch(kernel, launch));
  if (sprig_device_info(device)->api == SPRIG_VULKAN)
    start = seconds_now();
  check(sprig_device_wait(device));
  return seconds_now() - start;
}

static void report(const Argument *argument, const char *kernel, size_t index) {
  const Contents *contents = argument->contents;
  if (argument->print || argument->save_path || contents->name)
    read_back(contents);
  if (argument->save_path)
    write_file(argument->save_path, contents->bytes);
  if (argument->print) {
    printf("%s.%zu:", kernel, index);
    print_values(contents->type, contents->bytes);
    putchar('\n');
  }
}

void run_task(const Request *request, SprigDevice *device, SprigKernel *kernel, const Task *task) {
  const char *name = task->kernel ? task->kernel : sprig_kernel_info(kernel)->name;
  SprigLaunch launch = task->launch;
  SprigArgument *arguments = allocate(launch.argument_count, sizeof *arguments);
  launch.arguments = arguments;
  for (size_t i = 0; i < launch.argument_count; i++) {
    arguments[i] = task->arguments[i].given;
    if (task->arguments[i].contents)
      arguments[i].buffer = buffer_for(device, task->arguments[i].contents);
  }
  double fastest = INFINITY;
  for (size_t i = 0; i < request->repeat; i++)
    fastest = fmin(fastest, run_once(device, kernel, task, &launch));
  for (size_t i = 0; i < launch.argument_count; i++)
    if (task->arguments[i].contents)
      report(&task->arguments[i], name, i);
  if (request->show_time)
    printf("%s: %.3f ms\n", name, fastest * 1e3);
  for (size_t i = 0; i < launch.argument_count; i++) {
    Contents *contents = task->arguments[i].contents;
    if (contents && !contents->name) {
      sprig_buffer_destroy(contents->buffer);
      contents->buffer = NULL;
    }
  }
  free(arguments);
}
