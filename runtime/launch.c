// Holds a launch to what its kernel takes, whatever the API.
#include "runtime/objects.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

Error argument_error(const SprigKernel *kernel, size_t index, SprigErrorKind kind,
                     const char *format, ...) {
  char problem[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(problem, sizeof problem, format, arguments);
  va_end(arguments);
  const char *name = index < kernel->info.parameter_count ? kernel->parameters[index].name : "";
  return make_error(kind, "argument %zu%s%s%s of %s %s", index, *name ? " (" : "", name,
                    *name ? ")" : "", kernel->info.name, problem);
}

#define WRONG(...) argument_error(kernel, index, SPRIG_ERROR_INVALID, __VA_ARGS__)

Error place_of_argument(const SprigKernel *kernel, const SprigLaunch *launch, size_t index,
                        SprigPlace *place) {
  const SprigArgument *argument = &launch->arguments[index];
  SprigDevice *device = kernel->module->device;
  bool is_address = argument->kind == SPRIG_ARGUMENT_ADDRESS;
  *place = is_address ? place_at(device, argument->number)
                      : (SprigPlace){argument->buffer, .offset = argument->number};
  if (is_address && argument->number && !place->buffer)
    return WRONG("is the address %#" PRIx64 ", which is in no buffer", argument->number);
  if (place->offset % device->info.offset_alignment)
    return argument_error(kernel, index, SPRIG_ERROR_UNSUPPORTED,
                          "has the offset %zu, and %s needs a multiple of %" PRIu64, place->offset,
                          device->info.name, device->info.offset_alignment);
  return NULL;
}

static Error check_memory(const SprigKernel *kernel, size_t index, const SprigArgument *argument) {
  const SprigBuffer *buffer = argument->buffer;
  bool is_image = argument->kind == SPRIG_ARGUMENT_IMAGE;
  if (is_image != (buffer && buffer->image.shape))
    return WRONG("must be %s", is_image ? "an image" : "a buffer, and not an image");
  if (buffer && buffer->device != kernel->module->device)
    return WRONG("belongs to another device");
  if (buffer && buffer->accessor && buffer->accessor != kernel)
    return WRONG("cannot be a variable on OpenCL");
  if (argument->number && (!buffer || is_image || argument->number >= buffer->size))
    return WRONG("cannot have the offset %" PRIu64, argument->number);
  return NULL;
}

static Error check_contents(const SprigKernel *kernel, size_t index,
                            const SprigArgument *argument) {
  uint64_t mask = argument->number;
  switch (argument->kind) {
  case SPRIG_ARGUMENT_VALUE:
    return argument->value ? NULL : WRONG("has no value");
  case SPRIG_ARGUMENT_LOCAL:
    return argument->size ? NULL : WRONG("cannot be empty");
  case SPRIG_ARGUMENT_BUFFER:
  case SPRIG_ARGUMENT_IMAGE:
    return check_memory(kernel, index, argument);
  case SPRIG_ARGUMENT_SAMPLER:
    if (!is_sampler(mask) || (mask & SPRIG_SAMPLER_NEAREST && mask & SPRIG_SAMPLER_LINEAR) ||
        ((mask & SAMPLER_ADDRESSING) >= SPRIG_SAMPLER_REPEAT && !(mask & SPRIG_SAMPLER_NORMALIZED)))
      return WRONG("is no sampler; one that repeats must be normalized");
    return NULL;
  case SPRIG_ARGUMENT_ADDRESS:
    return NULL;
  }
  return WRONG("is of no known kind");
}

static Error check_parameter(const SprigKernel *kernel, size_t index,
                             const SprigArgument *argument) {
  static const char *const KINDS[] = {[SPRIG_ARGUMENT_VALUE] = "a value",
                                      [SPRIG_ARGUMENT_BUFFER] = "a buffer",
                                      [SPRIG_ARGUMENT_LOCAL] = "local memory",
                                      [SPRIG_ARGUMENT_IMAGE] = "an image",
                                      [SPRIG_ARGUMENT_SAMPLER] = "a sampler"};
  const SprigParameter *parameter = &kernel->parameters[index];
  bool is_address = argument->kind == SPRIG_ARGUMENT_ADDRESS;
  if (parameter->kind != (is_address ? SPRIG_ARGUMENT_BUFFER : argument->kind))
    return WRONG("must be %s", KINDS[parameter->kind]);
  // A vector of three may be given as four.
  if (parameter->size && argument->size != parameter->size &&
      3 * argument->size != 4 * parameter->size)
    return WRONG("must have %zu bytes, not %zu", parameter->size, argument->size);
  return NULL;
}

static Error check_arguments(const SprigKernel *kernel, const SprigLaunch *launch) {
  const SprigKernelInfo *info = &kernel->info;
  if (info->has_parameters && launch->argument_count != info->parameter_count)
    return INVALID("%s takes %zu arguments, not %zu", info->name, info->parameter_count,
                   launch->argument_count);
  for (size_t i = 0; i < launch->argument_count; i++) {
    if (info->has_parameters)
      TRY(check_parameter(kernel, i, &launch->arguments[i]));
    TRY(check_contents(kernel, i, &launch->arguments[i]));
  }
  return NULL;
}

// Gives the range all three dimensions, and the group size that the kernel requires.
static Error complete_range(const SprigKernelInfo *kernel, SprigLaunch *launch) {
  if (launch->dimensions < 1 || launch->dimensions > DIMENSIONS)
    return INVALID("a range has 1 to 3 dimensions, not %u", launch->dimensions);
  for (unsigned d = 0; d < DIMENSIONS; d++) {
    if (d >= launch->dimensions) {
      launch->global[d] = 1;
      launch->offset[d] = 0;
    }
    if (d >= launch->dimensions || (d && !launch->local[0]))
      launch->local[d] = 1;
    if (d && !launch->local[d])
      return INVALID("the size of a work-group cannot be 0");
  }
  const size_t *required = kernel->required_group_size;
  if (!required[0])
    return NULL;
  if (!required[1] || !required[2] ||
      (launch->local[0] && memcmp(launch->local, required, sizeof launch->local) != 0))
    return INVALID("%s requires work-groups of %zu,%zu,%zu", kernel->name, required[0], required[1],
                   required[2]);
  memcpy(launch->local, required, sizeof launch->local);
  return NULL;
}

Error launch_kernel(SprigKernel *kernel, const SprigLaunch *given) {
  SprigLaunch launch = *given;
  TRY(complete_range(&kernel->info, &launch));
  TRY(check_arguments(kernel, &launch));
  if (!launch.global[0] || !launch.global[1] || !launch.global[2])
    return NULL;
  for (size_t i = 0; i < launch.argument_count; i++)
    if (launch.arguments[i].kind == SPRIG_ARGUMENT_IMAGE)
      launch.arguments[i].buffer->image_is_newer = true;
  return kernel->module->device->backend->launch(kernel, &launch);
}

const SprigError *sprig_launch(SprigKernel *kernel, const SprigLaunch *launch) {
  SprigDevice *device = kernel->module->device;
  return LOCKED(device, launch_kernel(kernel, launch));
}
