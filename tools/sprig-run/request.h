// What the command line asks for: a module, the launches of its kernels, and what to show.
#pragma once

#include "runtime/launch.h"
#include "tools/sprig-run/values.h"

// What to do with an argument's contents after the launch.
typedef struct {
  const ElementType *type;
  bool print;
  const char *save_path;
} Output;

typedef struct {
  Launch launch;
  Output *outputs; // one for each argument
} Task;

typedef struct {
  const char *module_path, *profile_path; // one of them
  Settings settings;
  bool show_time, show_device;
  Task *tasks;
  size_t task_count;
} Request;

Request parse_request(int argc, char **argv);
void free_request(Request *request);
