// What the command line asks for: a module, the launches of its kernels, and what to show.
#pragma once

#include "tools/sprig-run/values.h"

// A buffer or an image, which several arguments may share.
typedef struct Contents {
  struct Contents *older;
  const ElementType *type;
  const char *path, *name;
  Bytes bytes;            // the host's copy
  SprigImageFormat image; // without a shape in a plain buffer
  bool is_shared;
  SprigBuffer *buffer; // from its first launch on
} Contents;

typedef struct {
  SprigArgument given; // without its buffer
  Contents *contents;
  bool print;
  const char *save_path;
} Argument;

typedef struct {
  const char *kernel; // null for the module's only kernel
  SprigLaunch launch; // without its arguments
  Argument *arguments;
} Task;

typedef struct {
  const char *name;
  Bytes value;
} Variable;

typedef struct {
  const char *module_path, *profile_path; // one of them
  SprigDeviceOptions device;
  const char *build_options;
  size_t repeat;
  bool show_time, show_device;
  SprigConstant *constants;
  Variable *variables;
  Task *tasks;
  size_t constant_count, variable_count, task_count;
  size_t first_saving_task; // counted from 1; 0 if none has --save
  Contents *contents;       // the newest
} Request;

Request parse_request(int argc, char **argv);
void free_request(Request *request);

// Reads the file if that has not been done, and fails unless the bytes have a fitting size.
void load_contents(Contents *contents);
