// Events: points in a device's queue, to wait for and to time.
#include "runtime/objects.h"

void destroy_event(SprigEvent *event) {
  event->device->backend->release_event(event);
  LIST_REMOVE(event, link);
  free(event);
}

static Error create_event(SprigDevice *device, SprigEvent **result) {
  SprigEvent *event = allocate(1, device->backend->event_size);
  if (!event)
    return out_of_memory();
  event->device = device;
  LIST_INSERT_HEAD(&device->events, event, link);
  Error error = device->backend->create_event(event);
  if (error)
    destroy_event(event);
  else
    *result = event;
  return error;
}

const SprigError *sprig_event_create(SprigDevice *device, SprigEvent **event) {
  *event = NULL;
  return LOCKED(device, create_event(device, event));
}

void sprig_event_destroy(SprigEvent *event) {
  if (!event)
    return;
  SprigDevice *device = event->device;
  lock_device(device);
  destroy_event(event);
  sprig_error_destroy(unlock_device(device, NULL));
}

static Error reach_event(SprigEvent *event, bool should_wait, bool *is_done) {
  SprigDevice *device = event->device;
  return LOCKED(device,
                or_fault(device, device->backend->reach_event(event, should_wait, is_done)));
}

const SprigError *sprig_event_query(SprigEvent *event, bool *is_done) {
  return reach_event(event, false, is_done);
}

const SprigError *sprig_event_wait(SprigEvent *event) {
  return reach_event(event, true, &(bool){0});
}

const SprigError *sprig_event_seconds(SprigEvent *start, SprigEvent *end, double *seconds) {
  if (start->device != end->device)
    return INVALID("the events belong to different devices");
  TRY(sprig_event_wait(start));
  TRY(sprig_event_wait(end));
  return LOCKED(end->device, end->device->backend->time_events(start, end, seconds));
}
