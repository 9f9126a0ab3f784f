// The launch library's way in: runs a module's kernels on OpenCL or Vulkan, whichever it is for.
#pragma once

#include "runtime/module.h"

typedef struct {
  const struct Backend *backend;
  const Module *module;
  void *state; // the back end's
} Session;

// Gives the launch the name and the group size that its kernel has. This needs no device.
void resolve_launch(const Module *module, Launch *launch);

// The module and the settings must outlast the session.
Session open_session(const Module *module, const Settings *settings);
const char *session_device_name(const Session *session);
void close_session(const Session *session);

// Leaves the results in the buffers of a resolved launch. Returns the seconds of the fastest run.
double run_launch(const Session *session, Launch *launch);
