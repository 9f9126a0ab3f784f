#include "runtime/session.h"

#include "runtime/backend.h"

void resolve_launch(const Module *module, Launch *launch) {
  const EntryPoint *kernel = find_kernel(module, launch->kernel);
  launch->kernel = kernel->name;
  size_t size[DIMENSIONS];
  if (required_group_size(module, kernel, size))
    require_group_size(launch, size);
}

static void check_settings(const Module *module, const Settings *settings) {
  if (settings->variable_count && !module->for_vulkan)
    fail("--variable needs a module for Vulkan; an OpenCL host cannot reach a variable");
  for (size_t i = 0; i < settings->specialization_count; i++)
    if (!has_spec_id(module, settings->specializations[i].id))
      fail("%s has no specialization constant %u", module->name, settings->specializations[i].id);
}

Session open_session(const Module *module, const Settings *settings) {
  check_settings(module, settings);
  const Backend *backend = module->for_vulkan ? &VULKAN_BACKEND : &OPENCL_BACKEND;
  return (Session){backend, module, backend->open(settings, module)};
}

const char *session_device_name(const Session *session) {
  return session->backend->device_name(session->state);
}

void close_session(const Session *session) { session->backend->close(session->state); }

double run_launch(const Session *session, Launch *launch) {
  const EntryPoint *kernel = find_kernel(session->module, launch->kernel);
  return session->backend->launch(session->state, kernel, launch);
}
