// Streams and events. Work runs in the order of the calls, which satisfies any order that streams
// could ask for, so a stream is only a name.
#include "runtime/cuda/context.h"

#include <stdlib.h>

struct CUevent_st {
  SprigEvent *recorded; // NULL until it is
  unsigned resets;      // of the device, at that time
  bool is_timed;
};

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  static _Atomic uintptr_t count;
  REQUIRE(stream, cudaErrorInvalidValue);
  *stream = (cudaStream_t)((uintptr_t)cudaStreamPerThread + ++count);
  return cudaSetDevice(0);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  REQUIRE(flags <= cudaStreamNonBlocking, cudaErrorInvalidValue);
  return cudaStreamCreate(stream);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
  (void)priority;
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) {
  if (least)
    *least = 0;
  if (greatest)
    *greatest = 0;
  return cudaSetDevice(0);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  REQUIRE((uintptr_t)stream > (uintptr_t)cudaStreamPerThread, cudaErrorInvalidResourceHandle);
  return cudaSetDevice(0);
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  (void)stream;
  return cudaDeviceSynchronize();
}

// After a wait, "done" is the truth.
cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  (void)stream, (void)flags;
  REQUIRE(event, cudaErrorInvalidResourceHandle);
  return cudaSetDevice(0);
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *user,
                                  unsigned flags) {
  REQUIRE(callback && !flags, cudaErrorInvalidValue);
  callback(stream, cudaStreamSynchronize(stream), user);
  return cudaSuccess;
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *user) {
  REQUIRE(function, cudaErrorInvalidValue);
  TRY(cudaStreamSynchronize(stream));
  function(user);
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  REQUIRE(event && flags <= (cudaEventBlockingSync | cudaEventDisableTiming),
          cudaErrorInvalidValue);
  TRY(cudaSetDevice(0));
  REQUIRE(*event = calloc(1, sizeof **event), cudaErrorMemoryAllocation);
  (*event)->is_timed = !(flags & cudaEventDisableTiming);
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

// Closing a device destroys its events.
static SprigEvent *record_of(cudaEvent_t event) {
  return event->resets == context.resets ? event->recorded : NULL;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  REQUIRE(event, cudaErrorInvalidResourceHandle);
  sprig_event_destroy(record_of(event));
  free(event);
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  (void)stream;
  SprigDevice *device;
  REQUIRE(event, cudaErrorInvalidResourceHandle);
  TRY(use_device(&device));
  sprig_event_destroy(record_of(event));
  event->resets = context.resets;
  return converted(sprig_event_create(device, &event->recorded), cudaErrorInvalidValue);
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  bool is_done = true;
  REQUIRE(event, cudaErrorInvalidResourceHandle);
  TRY(cudaSetDevice(0));
  if (record_of(event))
    TRY_SPRIG(sprig_event_query(event->recorded, &is_done));
  return is_done ? cudaSuccess : cudaErrorNotReady; // which is no error to keep
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  REQUIRE(event, cudaErrorInvalidResourceHandle);
  TRY(cudaSetDevice(0));
  return record_of(event) ? converted(sprig_event_wait(event->recorded), cudaErrorInvalidValue)
                          : cudaSuccess;
}

static bool has_time(cudaEvent_t event) { return event && event->is_timed && record_of(event); }

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  double seconds;
  REQUIRE(milliseconds, cudaErrorInvalidValue);
  REQUIRE(has_time(start) && has_time(end), cudaErrorInvalidResourceHandle);
  TRY(converted(sprig_event_seconds(start->recorded, end->recorded, &seconds),
                cudaErrorNotSupported));
  *milliseconds = (float)(seconds * 1000);
  return cudaSuccess;
}
