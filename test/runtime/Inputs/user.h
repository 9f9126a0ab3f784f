// What the tests of the launch library share.
#pragma once

#include <assert.h>
#include <sprig_runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(*(array)))

#define BUFFER(memory) {SPRIG_ARGUMENT_BUFFER, .buffer = (memory)}
#define VALUE(type, x) {SPRIG_ARGUMENT_VALUE, .value = &(type){x}, .size = sizeof(type)}
#define LAUNCH(kernel, items, ...)                                                                 \
  sprig_launch(kernel,                                                                             \
               &(SprigLaunch){1,                                                                   \
                              {items},                                                             \
                              .arguments = (SprigArgument[]){__VA_ARGS__},                         \
                              .argument_count = COUNT_OF(((SprigArgument[]){__VA_ARGS__}))})

#define OK(call) expect(call, 0, "", __LINE__)
#define FAILS(call, kind, words) expect(call, SPRIG_ERROR_##kind, words, __LINE__)

static inline void expect(const SprigError *error, int kind, const char *words, int line) {
  if (error ? (int)error->kind != kind || !strstr(error->message, words) : kind) {
    fprintf(stderr, "line %d: kind %d: %s\n", line, error ? error->kind : 0,
            error ? error->message : "");
    abort();
  }
  sprig_error_destroy(error);
}

static inline SprigDeviceApi api_named(const char *name) {
  return strcmp(name, "opencl") == 0 ? SPRIG_OPENCL : SPRIG_VULKAN;
}

static inline SprigKernel *kernel_of(SprigModule *module, const char *name) {
  SprigKernel *kernel;
  OK(sprig_module_kernel(module, name, &kernel));
  return kernel;
}

static inline SprigBuffer *zeros(SprigDevice *device, size_t size) {
  SprigBuffer *buffer;
  OK(sprig_buffer_create(device, size, SPRIG_MEMORY_DEVICE, &buffer));
  return buffer;
}

static inline uint32_t word_at(SprigBuffer *buffer, size_t index) {
  uint32_t word;
  OK(sprig_buffer_read(buffer, index * sizeof word, &word, sizeof word));
  return word;
}
