// Launches kernels on OpenCL.
#include "runtime/opencl/opencl.h"

Error create_opencl_kernel(SprigKernel *base) {
  OpenclKernel *kernel = (OpenclKernel *)base;
  TRY(describe_opencl_parameters(base));
  TRY(ALLOCATE(kernel->parts, base->info.parameter_count));
  cl_int status;
  kernel->handle =
      clCreateKernel(((OpenclModule *)base->module)->program, base->entry->name, &status);
  return check_opencl(status, "create the kernel");
}

void release_opencl_kernel(SprigKernel *base) {
  OpenclKernel *kernel = (OpenclKernel *)base;
  if (kernel->handle)
    clReleaseKernel(kernel->handle);
  destroy_buffer(kernel->variable);
  free((void *)kernel->parts);
}

static Error create_sampler(OpenclDevice *device, uint32_t mask) {
  const cl_sampler_properties properties[] = {CL_SAMPLER_NORMALIZED_COORDS,
                                              mask & SPRIG_SAMPLER_NORMALIZED,
                                              CL_SAMPLER_ADDRESSING_MODE,
                                              CL_ADDRESS_NONE + addressing_of(mask),
                                              CL_SAMPLER_FILTER_MODE,
                                              mask & SPRIG_SAMPLER_LINEAR ? CL_FILTER_LINEAR
                                                                          : CL_FILTER_NEAREST,
                                              0};
  cl_int status = CL_SUCCESS;
  if (!device->samplers[mask])
    device->samplers[mask] = clCreateSamplerWithProperties(device->context, properties, &status);
  return check_opencl(status, "create a sampler");
}

static Error find_memory(OpenclKernel *kernel, const SprigLaunch *launch, size_t index,
                         cl_mem *memory) {
  SprigPlace place;
  TRY(place_of_argument(&kernel->base, launch, index, &place));
  *memory = place.buffer ? opencl_buffer(place.buffer)->handle : NULL;
  if (!place.offset)
    return NULL;
  cl_int status;
  cl_buffer_region rest = {place.offset, place.buffer->size - place.offset};
  *memory = kernel->parts[index] =
      clCreateSubBuffer(*memory, 0, CL_BUFFER_CREATE_TYPE_REGION, &rest, &status);
  return check_opencl(status, "create a sub-buffer");
}

static Error set_argument(OpenclKernel *kernel, const SprigLaunch *launch, cl_uint index) {
  OpenclDevice *device = opencl_device(kernel->base.module->device);
  const SprigArgument *argument = &launch->arguments[index];
  cl_mem memory = NULL;
  Bytes bytes = {(const void *)&memory, sizeof(cl_mem)};
  switch (argument->kind) {
  case SPRIG_ARGUMENT_BUFFER:
  case SPRIG_ARGUMENT_ADDRESS:
    TRY(find_memory(kernel, launch, index, &memory));
    break;
  case SPRIG_ARGUMENT_IMAGE:
    memory = opencl_buffer(argument->buffer)->image;
    break;
  case SPRIG_ARGUMENT_SAMPLER:
    TRY(create_sampler(device, (uint32_t)argument->number));
    bytes = (Bytes){(const void *)&device->samplers[argument->number], sizeof(cl_sampler)};
    break;
  case SPRIG_ARGUMENT_VALUE:
    bytes = (Bytes){argument->value, argument->size};
    break;
  case SPRIG_ARGUMENT_LOCAL:
    bytes = (Bytes){NULL, argument->size};
    break;
  }
  cl_int status = clSetKernelArg(kernel->handle, index, bytes.size, bytes.data);
  return status == CL_SUCCESS ? NULL
                              : argument_error(&kernel->base, index, SPRIG_ERROR_INVALID,
                                               "has the wrong size or type (error %d)", status);
}

static Error enqueue(OpenclKernel *kernel, const SprigLaunch *launch) {
  SprigDevice *device = kernel->base.module->device;
  size_t local_size = 0;
  for (cl_uint i = 0; i < launch->argument_count; i++)
    if (launch->arguments[i].kind == SPRIG_ARGUMENT_LOCAL)
      local_size += smaller(launch->arguments[i].size, UINT32_MAX);
  if (local_size > device->info.local_memory) // some drivers would abort
    return UNSUPPORTED("%s needs %zu bytes of local memory, and %s has %zu", kernel->base.info.name,
                       local_size, device->info.name, (size_t)device->info.local_memory);
  for (cl_uint i = 0; i < launch->argument_count; i++)
    TRY(set_argument(kernel, launch, i));
  return check_opencl(clEnqueueNDRangeKernel(opencl_device(device)->queue, kernel->handle,
                                             launch->dimensions, launch->offset, launch->global,
                                             launch->local[0] ? launch->local : NULL, 0, NULL,
                                             NULL),
                      "launch the kernel over this range");
}

Error launch_on_opencl(SprigKernel *base, SprigLaunch *launch) {
  OpenclKernel *kernel = (OpenclKernel *)base;
  OpenclModule *module = (OpenclModule *)base->module;
  module->may_have_trapped = module->trap_buffer;
  Error error = enqueue(kernel, launch);
  for (size_t i = 0; i < launch->argument_count; i++) {
    if (kernel->parts[i])
      clReleaseMemObject(kernel->parts[i]);
    kernel->parts[i] = NULL;
  }
  return error;
}
