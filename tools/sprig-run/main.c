// sprig-run: launches kernels from a SPIR-V module on OpenCL or Vulkan. See docs/sprig-run.md.
#include "tools/sprig-run/files.h"
#include "tools/sprig-run/task.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_text(void *user, SprigTextKind kind, const char *text, size_t size) {
  (void)user;
  if (kind == SPRIG_TEXT_PRINTF) {
    fwrite(text, 1, size, stdout);
    return;
  }
  fflush(stdout);
  fprintf(stderr, "sprig-run: %s", text);
}

static SprigDevice *open_device(SprigDeviceOptions options) {
  SprigDevice *device;
  options.on_text = print_text;
  check(sprig_device_open(&options, &device));
  return device;
}

// An OpenCL device is left to the end of the process: PoCL takes longer to release a program than
// to compile ten kernels.
static void close_device(SprigDevice *device) {
  static SprigDevice *volatile still_reachable __attribute__((unused));
  if (sprig_device_info(device)->api == SPRIG_OPENCL)
    still_reachable = device;
  else
    check(sprig_device_close(device));
}

static void set_variable(SprigModule *module, const Variable *variable) {
  SprigPlace place;
  size_t size;
  check(sprig_module_variable(module, variable->name, &place, &size));
  if (variable->value.size > size)
    fail("'%s' has %zu bytes, not %zu", variable->name, size, variable->value.size);
  check(sprig_buffer_write(place.buffer, place.offset, variable->value.data, variable->value.size));
}

static SprigKernel *kernel_of(SprigModule *module, const Task *task) {
  SprigKernel *kernel;
  check(sprig_module_kernel(module, task->kernel, &kernel));
  return kernel;
}

static void run_tasks(Request *request) {
  const char *path = request->module_path;
  Bytes code = read_file(path);
  check(sprig_spirv_api(path, code.data, code.size, &request->device.api));
  SprigDevice *device = open_device(request->device);
  SprigModuleOptions options = {NULL, request->constants, request->constant_count,
                                request->build_options};
  SprigModule *module;
  check(sprig_module_load(device, path, code.data, code.size, &options, &module));
  free(code.data);
  for (size_t i = 0; i < request->variable_count; i++)
    set_variable(module, &request->variables[i]);
  for (size_t i = 0; i < request->task_count; i++) // a wrong name stops every launch
    kernel_of(module, &request->tasks[i]);
  if (request->show_device)
    printf("device: %s\n", sprig_device_info(device)->name);
  for (size_t i = 0; i < request->task_count; i++) {
    run_task(request, device, kernel_of(module, &request->tasks[i]), &request->tasks[i]);
    if (fflush(stdout) || ferror(stdout))
      fail("cannot write the results");
  }
  close_device(device);
}

static void write_profile(Request *request) {
  SprigDevice *device = open_device(request->device);
  const char *text;
  check(sprig_device_profile(device, &text));
  if (strcmp(request->profile_path, "-") != 0)
    write_file(request->profile_path, (Bytes){(unsigned char *)text, strlen(text)});
  else if (fputs(text, stdout) < 0 || fflush(stdout))
    fail("cannot write the profile");
  close_device(device);
}

int main(int argc, char **argv) {
  Request request = parse_request(argc, argv);
  (request.profile_path ? write_profile : run_tasks)(&request);
  free_request(&request);
  return EXIT_SUCCESS;
}
