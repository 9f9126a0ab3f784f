// Launches. Clang turns k<<<grid, block>>>(...) into a push of the configuration and a call of the
// kernel's stand-in, which pops it and calls cudaLaunchKernel.
#include "runtime/cuda/context.h"

#include <limits.h>
#include <string.h>

typedef struct {
  dim3 grid, block;
  size_t shared;
  cudaStream_t stream;
} Configuration;

// A stack, since the arguments of one launch may call a function that makes another.
enum { DEEPEST = 16 };
static _Thread_local Configuration configurations[DEEPEST];
static _Thread_local unsigned depth;

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared, cudaStream_t stream) {
  REQUIRE(depth < DEEPEST, cudaErrorInvalidConfiguration);
  configurations[depth++] = (Configuration){grid, block, shared, stream};
  return cudaSuccess;
}

__attribute__((visibility("default"))) cudaError_t
__cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *shared, cudaStream_t *stream) {
  bool is_configured = depth;
  Configuration top = is_configured ? configurations[--depth] : (Configuration){0};
  *grid = top.grid;
  *block = top.block;
  *shared = top.shared;
  *stream = top.stream;
  REQUIRE(is_configured, cudaErrorMissingConfiguration);
  return cudaSuccess;
}

static bool is_possible(dim3 grid, dim3 block) {
  return grid.x && grid.y && grid.z && grid.x <= INT_MAX && grid.y <= MOST_BLOCKS_IN_Y_OR_Z &&
         grid.z <= MOST_BLOCKS_IN_Y_OR_Z && block.x && block.y && block.z &&
         block.z <= MOST_THREADS_IN_Z && (double)block.x * block.y * block.z <= MOST_THREADS;
}

// Dynamic shared memory is the last parameter, and has no value among the program's.
static SprigArgument argument_for(const SprigParameter *parameter, void *const *value,
                                  size_t shared) {
  enum { LEAST_SHARED = 16 }; // an array cannot be empty
  if (parameter->kind == SPRIG_ARGUMENT_LOCAL)
    return (SprigArgument){SPRIG_ARGUMENT_LOCAL, .size = shared ? shared : LEAST_SHARED};
  if (parameter->kind == SPRIG_ARGUMENT_VALUE)
    return (SprigArgument){SPRIG_ARGUMENT_VALUE, .value = *value, .size = parameter->size};
  void *pointer;
  memcpy(&pointer, *value, sizeof pointer);
  return (SprigArgument){SPRIG_ARGUMENT_ADDRESS, .number = address_of(pointer)};
}

cudaError_t cudaLaunchKernel(const void *symbol, dim3 grid, dim3 block, void **values,
                             size_t shared, cudaStream_t stream) {
  (void)stream;
  SprigKernel *kernel;
  TRY(find_kernel(symbol, &kernel));
  REQUIRE(is_possible(grid, block), cudaErrorInvalidConfiguration);
  const SprigKernelInfo *info = sprig_kernel_info(kernel);
  size_t count = info->parameter_count;
  REQUIRE(values || !count || info->parameters[0].kind == SPRIG_ARGUMENT_LOCAL,
          cudaErrorInvalidValue);
  SprigArgument arguments[count + 1];
  for (size_t i = 0; i < count; i++)
    arguments[i] = argument_for(&info->parameters[i], values ? values + i : NULL, shared);
  SprigLaunch launch = {
      .dimensions = 3,
      .global = {(size_t)grid.x * block.x, (size_t)grid.y * block.y, (size_t)grid.z * block.z},
      .local = {block.x, block.y, block.z},
      .arguments = arguments,
      .argument_count = count};
  return reported(sprig_launch(kernel, &launch), cudaErrorInvalidValue);
}
