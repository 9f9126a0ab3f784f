// What a session needs of an API.
#pragma once

#include "runtime/module.h"

typedef enum { TO_DEVICE, TO_HOST } Direction;

typedef struct Backend {
  // Chooses a device and loads the module onto it.
  void *(*open)(const Settings *settings, const Module *module);
  const char *(*device_name)(const void *session);
  // Leaves the results in the launch's buffers, and returns the seconds of the fastest run.
  double (*launch)(void *session, const EntryPoint *kernel, Launch *launch);
  void (*close)(void *session);
} Backend;

extern const Backend OPENCL_BACKEND, VULKAN_BACKEND;
