// Launches kernels on OpenCL.
#include "runtime/backend.h"

#include <CL/cl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64, MAX_TEXT = 1024 };

typedef struct {
  const Settings *settings;
  const Module *module;
  cl_device_id device;
  char device_name[MAX_TEXT];
  cl_context context;
  cl_command_queue queue;
  cl_program program;
} OpenclSession;

static void check(cl_int status, const char *action) {
  if (status != CL_SUCCESS)
    fail("OpenCL could not %s (error %d)", action, status);
}

// 0 for a device that will not do; otherwise higher is better.
static int rank_device(cl_device_id device, const char *wanted) {
  char name[MAX_TEXT] = "";
  char languages[MAX_TEXT] = "";
  cl_device_type type = 0;
  clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
  clGetDeviceInfo(device, CL_DEVICE_IL_VERSION, sizeof languages, languages, NULL);
  clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
  if (!strstr(name, wanted) || !strstr(languages, "SPIR-V"))
    return 0;
  return type & CL_DEVICE_TYPE_GPU ? 2 : 1;
}

static cl_device_id choose_device(const char *wanted) {
  cl_platform_id platforms[MAX_PLATFORMS];
  cl_uint platform_count = 0;
  clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count);
  cl_device_id best = NULL;
  int best_rank = 0;
  for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS; p++) {
    cl_device_id devices[MAX_DEVICES];
    cl_uint count = 0;
    clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, &count);
    for (cl_uint d = 0; d < count && d < MAX_DEVICES; d++) {
      int rank = rank_device(devices[d], wanted);
      if (rank > best_rank) {
        best = devices[d];
        best_rank = rank;
      }
    }
  }
  if (!best)
    fail("no OpenCL device that takes SPIR-V%s%s", *wanted ? " is named " : " was found", wanted);
  return best;
}

static _Noreturn void fail_with_build_log(const OpenclSession *session, cl_int status,
                                          const char *why) {
  size_t size = 0;
  clGetProgramBuildInfo(session->program, session->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  char *log = allocate(size + 1, 1);
  clGetProgramBuildInfo(session->program, session->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
  fail("OpenCL could not build %s%s (error %d)\n%s", session->module->name, why, status, log);
}

#define CORRECT_ROUNDING "-cl-fp32-correctly-rounded-divide-sqrt"

static bool needs_correct_rounding(const Module *module) {
  each_spirv_op(text, &module->spirv, SpvOpString)
    if (strcmp(spirv_string(text, 0), "build_option:" CORRECT_ROUNDING) == 0)
      return true;
  return false;
}

// A device that cannot honour the option fails the build (OpenCL API, "Math Intrinsics Options").
// Asking first would rule out Intel's processor runtime, which honours it without saying so.
static cl_int build_with_correct_rounding(const OpenclSession *session) {
  size_t size = strlen(session->settings->build_options) + sizeof " " CORRECT_ROUNDING;
  char *options = allocate(size, 1);
  snprintf(options, size, "%s " CORRECT_ROUNDING, session->settings->build_options);
  cl_int status = clBuildProgram(session->program, 1, &session->device, options, NULL, NULL);
  free(options);
  cl_device_fp_config floats = 0;
  clGetDeviceInfo(session->device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
  if (status != CL_SUCCESS && !(floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT))
    fail_with_build_log(session, status,
                        ", for which the device lacks CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
  return status;
}

static void build_program(OpenclSession *session) {
  const Settings *settings = session->settings;
  cl_int status;
  session->program =
      clCreateProgramWithIL(session->context, session->module->spirv.words,
                            session->module->spirv.count * sizeof(uint32_t), &status);
  check(status, "load the module");
  for (size_t i = 0; i < settings->specialization_count; i++) {
    const Specialization *constant = &settings->specializations[i];
    check(clSetProgramSpecializationConstant(session->program, constant->id, constant->value.size,
                                             constant->value.data),
          "set a specialization constant");
  }
  status = needs_correct_rounding(session->module)
               ? build_with_correct_rounding(session)
               : clBuildProgram(session->program, 1, &session->device, settings->build_options,
                                NULL, NULL);
  if (status != CL_SUCCESS)
    fail_with_build_log(session, status, "");
}

static void *open_opencl(const Settings *settings, const Module *module) {
  OpenclSession *session = allocate(1, sizeof(OpenclSession));
  *session = (OpenclSession){.settings = settings, .module = module};
  session->device = choose_device(settings->device);
  clGetDeviceInfo(session->device, CL_DEVICE_NAME, MAX_TEXT, session->device_name, NULL);
  cl_int status;
  session->context = clCreateContext(NULL, 1, &session->device, NULL, NULL, &status);
  check(status, "create a context");
  session->queue =
      clCreateCommandQueueWithProperties(session->context, session->device, NULL, &status);
  check(status, "create a queue");
  build_program(session);
  return session;
}

static const char *device_name(const void *session) {
  return ((const OpenclSession *)session)->device_name;
}

static ArgumentKind kind_of_parameter(const Module *module, uint32_t id) {
  SpirvInstruction type = spirv_definition(&module->spirv, id);
  if (type.op == SpvOpTypeImage)
    return ARGUMENT_IMAGE;
  if (type.op == SpvOpTypeSampler)
    return ARGUMENT_SAMPLER;
  if (type.op != SpvOpTypePointer || type.operands[0] == SpvStorageClassFunction)
    return ARGUMENT_VALUE;
  return type.operands[0] == SpvStorageClassWorkgroup ? ARGUMENT_LOCAL : ARGUMENT_BUFFER;
}

// A driver would take a 64-bit value for a buffer's handle, and crash.
static void check_arguments(const Module *module, const EntryPoint *kernel, const Launch *launch) {
  SpirvInstruction function = definition_of(module, kernel->function, SpvOpFunction);
  SpirvInstruction type =
      definition_of(module, function.operands[function.count - 1], SpvOpTypeFunction);
  expect_argument_count(launch, type.count - 1); // the result's type comes first
  for (size_t i = 0; i < launch->argument_count; i++)
    expect_argument(launch, i, kind_of_parameter(module, type.operands[1 + i]));
}

// What stands for one argument on the device. An image1d_buffer_t has both a buffer and an image.
typedef struct {
  cl_mem buffer, image;
  cl_sampler sampler;
} Objects;

static void create_memory(const OpenclSession *session, const Argument *argument,
                          Objects *objects) {
  const ImageLayout *layout = &argument->image;
  cl_int status;
  if (!layout->shape || layout->shape->opencl == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    objects->buffer = clCreateBuffer(session->context, 0, argument->bytes.size, NULL, &status);
    check(status, "create a buffer");
  }
  if (!layout->shape)
    return;
  cl_image_desc description = {layout->shape->opencl, layout->size[0], layout->size[1],
                               layout->size[2], .buffer = objects->buffer};
  if (layout->shape->is_array)
    description.image_array_size = layout->size[layout->shape->dimensions];
  objects->image = clCreateImage(session->context, 0, &layout->opencl, &description, NULL, &status);
  check(status, "create an image of this size and format");
}

static cl_sampler create_sampler(const OpenclSession *session, uint32_t mask) {
  const cl_sampler_properties properties[] = {CL_SAMPLER_NORMALIZED_COORDS,
                                              mask & SAMPLER_NORMALIZED,
                                              CL_SAMPLER_ADDRESSING_MODE,
                                              CL_ADDRESS_NONE + addressing_of(mask),
                                              CL_SAMPLER_FILTER_MODE,
                                              mask & SAMPLER_LINEAR ? CL_FILTER_LINEAR
                                                                    : CL_FILTER_NEAREST,
                                              0};
  cl_int status;
  cl_sampler sampler = clCreateSamplerWithProperties(session->context, properties, &status);
  check(status, "create a sampler");
  return sampler;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, const Argument *argument,
                           const Objects *objects) {
  switch (argument->kind) {
  case ARGUMENT_BUFFER:
    return clSetKernelArg(kernel, index, sizeof(cl_mem),
                          (const void *)&objects[argument->owner].buffer);
  case ARGUMENT_IMAGE:
    return clSetKernelArg(kernel, index, sizeof(cl_mem), (const void *)&objects[index].image);
  case ARGUMENT_SAMPLER:
    return clSetKernelArg(kernel, index, sizeof(cl_sampler), (const void *)&objects[index].sampler);
  default:
    return clSetKernelArg(kernel, index, argument->bytes.size, argument->bytes.data);
  }
}

static void set_arguments(const OpenclSession *session, cl_kernel kernel, const Launch *launch,
                          Objects *objects) {
  for (cl_uint i = 0; i < launch->argument_count; i++) {
    const Argument *argument = &launch->arguments[i];
    if (owns_buffer(launch, i))
      create_memory(session, argument, &objects[i]);
    if (argument->kind == ARGUMENT_SAMPLER)
      objects[i].sampler = create_sampler(session, argument->sampler);
    cl_int status = set_argument(kernel, i, argument, objects);
    if (status != CL_SUCCESS)
      fail("argument %u of %s has the wrong size or type (error %d)", i, launch->kernel, status);
  }
}

static cl_int copy_buffer(cl_command_queue queue, cl_mem buffer, Bytes bytes, Direction direction) {
  return direction == TO_DEVICE ? clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, bytes.size,
                                                       bytes.data, 0, NULL, NULL)
                                : clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes.size,
                                                      bytes.data, 0, NULL, NULL);
}

static cl_int copy_image(cl_command_queue queue, cl_mem image, const Argument *argument,
                         Direction direction) {
  const size_t origin[DIMENSIONS] = {0}, *size = argument->image.size;
  void *data = argument->bytes.data;
  return direction == TO_DEVICE
             ? clEnqueueWriteImage(queue, image, CL_TRUE, origin, size, 0, 0, data, 0, NULL, NULL)
             : clEnqueueReadImage(queue, image, CL_TRUE, origin, size, 0, 0, data, 0, NULL, NULL);
}

static void copy_contents(const OpenclSession *session, const Launch *launch,
                          const Objects *objects, Direction direction) {
  for (size_t i = 0; i < launch->argument_count; i++) {
    const Argument *argument = &launch->arguments[i];
    if (objects[i].buffer)
      check(copy_buffer(session->queue, objects[i].buffer, argument->bytes, direction),
            "copy a buffer");
    else if (objects[i].image)
      check(copy_image(session->queue, objects[i].image, argument, direction), "copy an image");
  }
}

static void release_objects(const Objects *objects) {
  if (objects->sampler)
    clReleaseSampler(objects->sampler);
  if (objects->image)
    clReleaseMemObject(objects->image);
  if (objects->buffer)
    clReleaseMemObject(objects->buffer);
}

static double run_once(const OpenclSession *session, cl_kernel kernel, const Launch *launch) {
  cl_event done;
  double start = seconds_now();
  check(clEnqueueNDRangeKernel(session->queue, kernel, launch->dimensions, launch->offset,
                               launch->global, launch->local[0] ? launch->local : NULL, 0, NULL,
                               &done),
        "launch the kernel over this range");
  check(clWaitForEvents(1, &done), "run the kernel");
  double seconds = seconds_now() - start;
  clReleaseEvent(done);
  return seconds;
}

static double launch_kernel(void *opaque, const EntryPoint *entry, Launch *launch) {
  const OpenclSession *session = opaque;
  check_arguments(session->module, entry, launch);
  cl_int status;
  cl_kernel kernel = clCreateKernel(session->program, entry->name, &status);
  check(status, "create the kernel");
  Objects *objects = allocate(launch->argument_count, sizeof(Objects));
  set_arguments(session, kernel, launch, objects);
  double fastest = INFINITY;
  for (size_t i = 0; i < session->settings->repeat; i++) {
    copy_contents(session, launch, objects, TO_DEVICE);
    fastest = fmin(fastest, run_once(session, kernel, launch));
  }
  copy_contents(session, launch, objects, TO_HOST);
  for (size_t i = 0; i < launch->argument_count; i++)
    release_objects(&objects[i]);
  free(objects);
  clReleaseKernel(kernel);
  return fastest;
}

// The program and the context are left to the end of the process: PoCL takes longer to release
// them than to compile ten kernels.
static void close_opencl(void *opaque) {
  OpenclSession *session = opaque;
  clReleaseCommandQueue(session->queue);
  free(session);
}

const Backend OPENCL_BACKEND = {open_opencl, device_name, launch_kernel, close_opencl};
