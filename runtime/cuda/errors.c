#include "runtime/cuda/context.h"

#include <stdio.h>
#include <string.h>

typedef struct {
  cudaError_t error;
  const char *name, *hip_name, *text;
} ErrorRow;

#define ROW(name, number, text) {cuda##name, "cuda" #name, "hip" #name, text},
static const ErrorRow ERRORS[] = {__SPRIG_EACH_ERROR(ROW)};

static _Thread_local cudaError_t last_error;

static const ErrorRow *row_of(cudaError_t error) {
  static const ErrorRow UNKNOWN = {0, "unrecognized error code", "hipErrorUnknown",
                                   "unrecognized error code"};
  for (size_t i = 0; i < sizeof ERRORS / sizeof *ERRORS; i++)
    if (ERRORS[i].error == error)
      return &ERRORS[i];
  return &UNKNOWN;
}

cudaError_t noted(cudaError_t error) { return last_error = error; }

static cudaError_t fault_of(const SprigError *error) {
  if (error->kind == SPRIG_ERROR_TRAP && strstr(error->message, "): assertion failed"))
    return cudaErrorAssert;
  bool is_access = strstr(error->message, "): read of") || strstr(error->message, "): write of") ||
                   strstr(error->message, "): access through");
  return error->kind == SPRIG_ERROR_TRAP && is_access ? cudaErrorIllegalAddress
                                                      : cudaErrorLaunchFailure;
}

static cudaError_t keep_fault(const SprigError *error) {
  if (!context.fault) {
    context.fault = fault_of(error);
    snprintf(context.fault_text, sizeof context.fault_text, "%s", error->message);
  }
  return context.fault;
}

static cudaError_t convert(const SprigError *error, cudaError_t invalid, bool is_printed) {
  static const cudaError_t BY_KIND[SPRIG_ERROR_TRAP + 1] = {
      [SPRIG_ERROR_UNSUPPORTED] = cudaErrorLaunchOutOfResources,
      [SPRIG_ERROR_TRANSLATION] = cudaErrorNoKernelImageForDevice,
      [SPRIG_ERROR_MEMORY] = cudaErrorMemoryAllocation,
      [SPRIG_ERROR_DRIVER] = cudaErrorUnknown};
  if (!error)
    return cudaSuccess;
  bool is_fault = error->kind == SPRIG_ERROR_TRAP || error->kind == SPRIG_ERROR_LOST;
  if (is_printed || is_fault || error->kind == SPRIG_ERROR_DRIVER)
    fprintf(stderr, "sprig: error: %s\n", error->message);
  cudaError_t result = is_fault ? LOCKED(keep_fault(error)) : BY_KIND[error->kind];
  sprig_error_destroy(error);
  return noted(result ? result : invalid);
}

cudaError_t converted(const SprigError *error, cudaError_t invalid) {
  return convert(error, invalid, false);
}
cudaError_t reported(const SprigError *error, cudaError_t invalid) {
  return convert(error, invalid, true);
}

static cudaError_t current_fault(void) { return LOCKED(context.fault); }

cudaError_t cudaPeekAtLastError(void) { return last_error ? last_error : current_fault(); }

cudaError_t cudaGetLastError(void) {
  cudaError_t error = cudaPeekAtLastError();
  last_error = cudaSuccess;
  return error;
}

const char *cudaGetErrorString(cudaError_t error) {
  return error && error == current_fault() ? context.fault_text : row_of(error)->text;
}

const char *cudaGetErrorName(cudaError_t error) { return row_of(error)->name; }
const char *hipGetErrorName(cudaError_t error) { return row_of(error)->hip_name; }
