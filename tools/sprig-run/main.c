// sprig-run: launches kernels from a SPIR-V module on OpenCL or Vulkan. See docs/sprig-run.md.
#include "runtime/profile.h"
#include "runtime/session.h"
#include "tools/sprig-run/files.h"
#include "tools/sprig-run/request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void report_results(const Task *task) {
  for (size_t i = 0; i < task->launch.argument_count; i++) {
    const Output *output = &task->outputs[i];
    Bytes contents = task->launch.arguments[i].bytes;
    if (output->save_path)
      write_file(output->save_path, contents);
    if (output->print) {
      printf("%s.%zu:", task->launch.kernel, i);
      print_values(output->type, contents);
      putchar('\n');
    }
  }
}

static void run_tasks(const Request *request) {
  Module module = load_module(request->module_path, read_file(request->module_path));
  for (size_t i = 0; i < request->task_count; i++)
    resolve_launch(&module, &request->tasks[i].launch);

  Session session = open_session(&module, &request->settings);
  if (request->show_device)
    printf("device: %s\n", session_device_name(&session));
  for (size_t i = 0; i < request->task_count; i++) {
    Task *task = &request->tasks[i];
    double seconds = run_launch(&session, &task->launch);
    report_results(task);
    if (request->show_time)
      printf("%s: %.3f ms\n", task->launch.kernel, seconds * 1e3);
    if (fflush(stdout) || ferror(stdout))
      fail("cannot write the results");
  }
  close_session(&session);
  free_module(&module);
}

static void write_profile(const Request *request) {
  Bytes text = profile_of_device(&request->settings);
  if (strcmp(request->profile_path, "-") != 0)
    write_file(request->profile_path, text);
  else if (fwrite(text.data, 1, text.size, stdout) != text.size || fflush(stdout))
    fail("cannot write the profile");
  free(text.data);
}

int main(int argc, char **argv) {
  Request request = parse_request(argc, argv);
  (request.profile_path ? write_profile : run_tasks)(&request);
  free_request(&request);
  return EXIT_SUCCESS;
}
