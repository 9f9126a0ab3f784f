// The objects of the OpenCL back end. The driver keeps each alive while queued work uses it.
#pragma once

#include "runtime/traps.h"

enum { MAX_TEXT = 1024 };

typedef struct {
  SprigDevice base;
  cl_device_id handle;
  char name[MAX_TEXT];
  cl_context context;
  cl_command_queue queue;
  cl_sampler samplers[SAMPLER_MASKS];
} OpenclDevice;

typedef struct {
  SprigBuffer base;
  cl_mem handle, image;
} OpenclBuffer;

typedef struct {
  SprigModule base;
  cl_program program;
  SprigBuffer *trap_buffer; // if it reports traps
  bool may_have_trapped;
} OpenclModule;

typedef struct {
  SprigKernel base;
  cl_kernel handle;
  cl_mem *parts;         // by argument: the sub-buffers of the launch that is being queued
  SprigBuffer *variable; // whose accessor this is
} OpenclKernel;

static inline OpenclDevice *opencl_device(SprigDevice *device) { return (OpenclDevice *)device; }
static inline OpenclBuffer *opencl_buffer(SprigBuffer *buffer) { return (OpenclBuffer *)buffer; }

// NULL for CL_SUCCESS.
Error check_opencl(cl_int status, const char *action);

// buffers.c
Error create_opencl_buffer(SprigBuffer *base);
void release_opencl_buffer(SprigBuffer *base);
Error copy_on_opencl(SprigDevice *device, const Copy *copy);
Error fill_on_opencl(SprigBuffer *buffer, size_t offset, uint8_t byte, size_t size);
Error move_opencl_texels(SprigBuffer *image, Direction direction);

// module.c
Error load_opencl_module(SprigModule *base, const SprigModuleOptions *options);
void release_opencl_module(SprigModule *base);

// traps.c. It waits if any module may have trapped.
Error collect_opencl_traps(SprigDevice *device);

// variables.c
Error find_opencl_variable(SprigModule *base, const char *name, SprigPlace *place, size_t *size);

// parameters.c
Error describe_opencl_parameters(SprigKernel *kernel);

// kernel.c
Error create_opencl_kernel(SprigKernel *base);
void release_opencl_kernel(SprigKernel *base);
Error launch_on_opencl(SprigKernel *base, SprigLaunch *launch);
