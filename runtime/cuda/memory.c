// Allocations. A device pointer is a buffer's address; a pinned one is where the host sees a
// buffer.
#include "runtime/cuda/context.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  uintptr_t start; // as the program knows it
  size_t size;
  SprigBuffer *buffer;
} Allocation;

// A search tree for each kind of memory, since a device address may equal one of the host.
static void *allocations[SPRIG_MEMORY_HOST + 1];
static size_t allocated_bytes; // on the device

// Ranges that overlap are equal, so one byte finds the allocation that it is in.
static int compare(const void *left, const void *right) {
  const Allocation *a = left, *b = right;
  if (a->start < b->start)
    return b->start - a->start < a->size ? 0 : -1;
  return a->start - b->start < b->size ? 0 : 1;
}

static Allocation *find(const void *pointer, SprigMemory memory) {
  Allocation **found =
      tfind(&(Allocation){(uintptr_t)pointer, 1, NULL}, &allocations[memory], compare);
  return found ? *found : NULL;
}

void forget_allocations(void) {
  for (SprigMemory memory = 0; memory <= SPRIG_MEMORY_HOST; memory++) {
    tdestroy(allocations[memory], free);
    allocations[memory] = NULL;
  }
  allocated_bytes = 0;
}

static cudaError_t allocate(void **pointer, size_t size, SprigMemory memory) {
  SprigDevice *device;
  SprigBuffer *buffer;
  REQUIRE(pointer, cudaErrorInvalidValue);
  *pointer = NULL;
  TRY(use_device(&device));
  if (!size)
    return cudaSuccess;
  TRY_SPRIG(sprig_buffer_create(device, size, memory, &buffer));
  void *start = memory == SPRIG_MEMORY_HOST ? sprig_buffer_host(buffer)
                                            : (void *)sprig_buffer_address(buffer);
  Allocation *allocation = malloc(sizeof *allocation);
  if (allocation)
    *allocation = (Allocation){(uintptr_t)start, size, buffer};
  if (!allocation || !tsearch(allocation, &allocations[memory], compare)) {
    free(allocation);
    sprig_buffer_destroy(buffer);
    return noted(cudaErrorMemoryAllocation);
  }
  allocated_bytes += memory == SPRIG_MEMORY_DEVICE ? size : 0;
  *pointer = start;
  return cudaSuccess;
}

static cudaError_t release(void *pointer, SprigMemory memory) {
  TRY(use_device(&(SprigDevice *){0}));
  if (!pointer)
    return cudaSuccess;
  Allocation *allocation = find(pointer, memory);
  REQUIRE(allocation && allocation->start == (uintptr_t)pointer, cudaErrorInvalidValue);
  tdelete(allocation, &allocations[memory], compare);
  allocated_bytes -= memory == SPRIG_MEMORY_DEVICE ? allocation->size : 0;
  sprig_buffer_destroy(allocation->buffer);
  free(allocation);
  return cudaSuccess;
}

// Programs rely on the wait, as before they read the results of an asynchronous copy.
static cudaError_t wait_and_release(void *pointer, SprigMemory memory) {
  if (pointer)
    TRY(cudaDeviceSynchronize());
  return LOCKED(release(pointer, memory));
}

cudaError_t cudaMalloc(void **pointer, size_t size) {
  return LOCKED(allocate(pointer, size, SPRIG_MEMORY_DEVICE));
}
cudaError_t cudaMallocHost(void **pointer, size_t size) {
  return LOCKED(allocate(pointer, size, SPRIG_MEMORY_HOST));
}
cudaError_t cudaFree(void *pointer) { return wait_and_release(pointer, SPRIG_MEMORY_DEVICE); }
cudaError_t cudaFreeHost(void *pointer) { return wait_and_release(pointer, SPRIG_MEMORY_HOST); }

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t stream) {
  (void)stream;
  return cudaMalloc(pointer, size);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
  (void)stream;
  return LOCKED(release(pointer, SPRIG_MEMORY_DEVICE));
}

// Pinned memory is always portable and mapped.
cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags) {
  (void)flags;
  return cudaMallocHost(pointer, size);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height) {
  enum { ROW_ALIGNMENT = 256 };
  size_t size;
  REQUIRE(pitch, cudaErrorInvalidValue);
  *pitch = (width + ROW_ALIGNMENT - 1) & -(size_t)ROW_ALIGNMENT;
  REQUIRE(*pitch >= width && !__builtin_mul_overflow(*pitch, height, &size),
          cudaErrorMemoryAllocation);
  return cudaMalloc(pointer, size);
}

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned flags) {
  (void)size, (void)flags;
  REQUIRE(pointer, cudaErrorInvalidValue);
  *pointer = NULL;
  fputs("sprig: error: cudaMallocManaged is not supported; use cudaMalloc or cudaMallocHost\n",
        stderr);
  return noted(cudaErrorNotSupported);
}

// Copies are right without it. Kernels cannot reach the memory.
cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags) {
  REQUIRE(!(flags & cudaHostRegisterMapped), cudaErrorNotSupported);
  REQUIRE(size, cudaErrorInvalidValue);
  return cudaHostUnregister(pointer);
}

cudaError_t cudaHostUnregister(void *pointer) {
  REQUIRE(pointer, cudaErrorInvalidValue);
  return cudaSetDevice(0);
}

static SprigPlace pinned_place(const void *pointer) {
  pthread_mutex_lock(&context.lock);
  const Allocation *found = find(pointer, SPRIG_MEMORY_HOST);
  SprigPlace place = {.host = (void *)pointer};
  if (found)
    place = (SprigPlace){found->buffer, .offset = (uintptr_t)pointer - found->start};
  pthread_mutex_unlock(&context.lock);
  return place;
}

SprigPlace place_of(SprigDevice *device, const void *pointer, bool may_be_device) {
  SprigPlace place =
      may_be_device ? sprig_device_place(device, (uintptr_t)pointer) : (SprigPlace){0};
  return place.buffer ? place : pinned_place(pointer);
}

uint64_t address_of(const void *pointer) {
  pthread_mutex_lock(&context.lock);
  SprigPlace place = find(pointer, SPRIG_MEMORY_DEVICE) ? (SprigPlace){0} : pinned_place(pointer);
  pthread_mutex_unlock(&context.lock);
  return place.buffer ? sprig_buffer_address(place.buffer) + place.offset : (uintptr_t)pointer;
}

cudaError_t cudaHostGetDevicePointer(void **pointer, void *host, unsigned flags) {
  SprigPlace place = pinned_place(host);
  REQUIRE(pointer && place.buffer && !flags, cudaErrorInvalidValue);
  *pointer = (void *)(sprig_buffer_address(place.buffer) + place.offset);
  return cudaSuccess;
}

static cudaError_t measure(size_t *available, size_t *total) {
  SprigDevice *device;
  REQUIRE(available && total, cudaErrorInvalidValue);
  TRY(use_device(&device));
  *total = sprig_device_info(device)->memory;
  *available = *total > allocated_bytes ? *total - allocated_bytes : 0;
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
  return LOCKED(measure(available, total));
}
