// sprig-run: launches kernels from a SPIR-V module on OpenCL or Vulkan. See docs/sprig-run.md.
#include "runtime/backend.h"

#include <stdio.h>
#include <stdlib.h>

static void report_results(const Launch *launch) {
  for (size_t i = 0; i < launch->argument_count; i++) {
    const Argument *argument = &launch->arguments[i];
    if (argument->save_path)
      write_file(argument->save_path, argument->bytes);
    if (argument->print) {
      printf("%s.%zu:", launch->kernel, i);
      print_values(argument->type, argument->bytes);
      putchar('\n');
    }
  }
}

static void free_request(Request *request) {
  for (size_t i = 0; i < request->launch_count; i++) {
    Launch *launch = &request->launches[i];
    for (size_t j = 0; j < launch->argument_count; j++)
      if (launch->arguments[j].kind == ARGUMENT_VALUE || owns_buffer(launch, j))
        free(launch->arguments[j].bytes.data);
    free(launch->arguments);
  }
  for (size_t i = 0; i < request->specialization_count; i++)
    free(request->specializations[i].value.data);
  for (size_t i = 0; i < request->variable_count; i++)
    free(request->variables[i].value.data);
  free(request->variables);
  free(request->launches);
  free(request->specializations);
}

int main(int argc, char **argv) {
  Request request = parse_request(argc, argv);
  Module module = read_module(request.module_path);
  if (request.variable_count && !module.for_vulkan)
    fail("--variable needs a module for Vulkan; an OpenCL host cannot reach a variable");
  for (size_t i = 0; i < request.specialization_count; i++)
    if (!has_spec_id(&module, request.specializations[i].id))
      fail("%s has no specialization constant %u", module.path, request.specializations[i].id);
  for (size_t i = 0; i < request.launch_count; i++) {
    Launch *launch = &request.launches[i];
    const EntryPoint *kernel = find_kernel(&module, launch->kernel);
    launch->kernel = kernel->name;
    size_t size[DIMENSIONS];
    if (required_group_size(&module, kernel, size))
      require_group_size(launch, size);
  }

  const Backend *backend = module.for_vulkan ? &VULKAN_BACKEND : &OPENCL_BACKEND;
  void *session = backend->open(&request, &module);
  if (request.show_device)
    printf("device: %s\n", backend->device_name(session));
  for (size_t i = 0; i < request.launch_count; i++) {
    Launch *launch = &request.launches[i];
    double seconds = backend->launch(session, find_kernel(&module, launch->kernel), launch);
    report_results(launch);
    if (request.show_time)
      printf("%s: %.3f ms\n", launch->kernel, seconds * 1e3);
    if (fflush(stdout) || ferror(stdout))
      fail("cannot write the results");
  }
  backend->close(session);
  free_module(&module);
  free_request(&request);
  return EXIT_SUCCESS;
}
