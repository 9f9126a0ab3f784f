// Buffers and images, and the copies and fills of them.
#include "runtime/objects.h"

#include <search.h>

// Buffers that overlap are equal, so one byte finds the buffer that it is in.
static int compare_addresses(const void *left, const void *right) {
  const SprigBuffer *a = left, *b = right;
  if (a->address < b->address)
    return b->address - a->address < a->size ? 0 : -1;
  return a->address - b->address < b->size ? 0 : 1;
}

SprigPlace place_at(SprigDevice *device, uint64_t address) {
  SprigBuffer **found =
      tfind(&(SprigBuffer){.address = address, .size = 1}, &device->by_address, compare_addresses);
  return found ? (SprigPlace){*found, .offset = address - (*found)->address} : (SprigPlace){0};
}

SprigPlace sprig_device_place(SprigDevice *device, uint64_t address) {
  lock_device(device);
  SprigPlace place = place_at(device, address);
  sprig_error_destroy(unlock_device(device, NULL));
  return place;
}

void destroy_buffer(SprigBuffer *buffer) {
  if (!buffer)
    return;
  if (buffer->address)
    tdelete(buffer, &buffer->device->by_address, compare_addresses);
  buffer->device->backend->release_buffer(buffer);
  LIST_REMOVE(buffer, link);
  free(buffer);
}

static bool has_own_texels(const SprigBuffer *buffer) {
  return buffer && buffer->image.shape && !is_texel_buffer(&buffer->image);
}

static Error access_variable(SprigBuffer *buffer, uint32_t writes) {
  SprigArgument arguments[] = {{SPRIG_ARGUMENT_BUFFER, .buffer = buffer},
                               {SPRIG_ARGUMENT_VALUE, &(uint64_t){0}, .size = sizeof(uint64_t)},
                               {SPRIG_ARGUMENT_VALUE, &writes, .size = sizeof writes}};
  return launch_kernel(buffer->accessor, &(SprigLaunch){1,
                                                        {buffer->size},
                                                        .arguments = arguments,
                                                        .argument_count = COUNT_OF(arguments)});
}

static Error before_access(SprigBuffer *buffer) {
  if (buffer && buffer->accessor)
    return access_variable(buffer, false);
  if (has_own_texels(buffer) && buffer->image_is_newer) {
    TRY(buffer->device->backend->move_texels(buffer, TO_BUFFER));
    buffer->image_is_newer = false;
  }
  return NULL;
}

static Error after_write(SprigBuffer *buffer) {
  if (buffer->accessor)
    return access_variable(buffer, true);
  return has_own_texels(buffer) ? buffer->device->backend->move_texels(buffer, TO_IMAGE) : NULL;
}

static Error fill_in_buffer(SprigBuffer *buffer) {
  SprigDevice *device = buffer->device;
  if (!buffer->size)
    return INVALID("a buffer cannot be empty");
  if (buffer->size > device->info.largest_buffer)
    return make_error(SPRIG_ERROR_MEMORY, "a buffer on %s can have %llu bytes, not %zu",
                      device->info.name, (unsigned long long)device->info.largest_buffer,
                      buffer->size);
  TRY(device->backend->create_buffer(buffer));
  if (buffer->address && !tsearch(buffer, &device->by_address, compare_addresses))
    return out_of_memory();
  return after_write(buffer);
}

static Error create_like(SprigBuffer model, SprigBuffer **result) {
  SprigBuffer *buffer = allocate(1, model.device->backend->buffer_size);
  if (!buffer)
    return out_of_memory();
  *buffer = model;
  LIST_INSERT_HEAD(&model.device->buffers, buffer, link);
  Error error = fill_in_buffer(buffer);
  if (error)
    destroy_buffer(buffer);
  else
    *result = buffer;
  return error;
}

Error create_buffer(SprigDevice *device, size_t size, SprigMemory memory, SprigBuffer **buffer) {
  return create_like((SprigBuffer){device, .size = size, .memory = memory}, buffer);
}

const SprigError *sprig_buffer_create(SprigDevice *device, size_t size, SprigMemory memory,
                                      SprigBuffer **buffer) {
  *buffer = NULL;
  if (memory != SPRIG_MEMORY_DEVICE && memory != SPRIG_MEMORY_HOST)
    return INVALID("there is no kind of memory %d", memory);
  return LOCKED(device, create_buffer(device, size, memory, buffer));
}

const SprigError *sprig_image_create(SprigDevice *device, const SprigImageFormat *format,
                                     SprigBuffer **image) {
  *image = NULL;
  ImageLayout layout;
  TRY(find_image_layout(format, &layout));
  SprigBuffer model = {device, .size = layout.bytes, .image = layout};
  return LOCKED(device, create_like(model, image));
}

void sprig_buffer_destroy(SprigBuffer *buffer) {
  if (!buffer || buffer->is_of_module)
    return;
  SprigDevice *device = buffer->device;
  lock_device(device);
  destroy_buffer(buffer);
  sprig_error_destroy(unlock_device(device, NULL));
}

size_t sprig_buffer_size(const SprigBuffer *buffer) { return buffer->size; }
void *sprig_buffer_host(const SprigBuffer *buffer) { return buffer->host; }
uint64_t sprig_buffer_address(const SprigBuffer *buffer) { return buffer->address; }

// Finds where the last row ends.
static Error check_place(SprigPlace place, size_t width, size_t rows, size_t *end) {
  if (!place.buffer && !place.host)
    return INVALID("an end of the copy has neither a buffer nor the host's memory");
  if (rows > 1 && place.pitch < width)
    return INVALID("rows of %zu bytes do not fit a pitch of %zu", width, place.pitch);
  if (__builtin_mul_overflow(rows - 1, place.pitch, end) ||
      __builtin_add_overflow(*end, width, end) || __builtin_add_overflow(*end, place.offset, end))
    return INVALID("the range is larger than any memory");
  if (place.buffer && *end > place.buffer->size)
    return INVALID("bytes %zu to %zu are not all in a buffer of %zu", place.offset, *end - 1,
                   place.buffer->size);
  return NULL;
}

// Whether each row of one end lies in a gap between the rows of the other.
static bool rows_interleave(const Copy *copy) {
  size_t pitch = copy->to.pitch;
  if (copy->rows == 1 || pitch != copy->from.pitch)
    return false;
  size_t shift = (copy->to.offset % pitch + pitch - copy->from.offset % pitch) % pitch;
  return shift >= copy->width && pitch - shift >= copy->width;
}

static Error check_copy(const Copy *copy) {
  size_t to_end = 0, from_end = 0;
  TRY(check_place(copy->to, copy->width, copy->rows, &to_end));
  TRY(check_place(copy->from, copy->width, copy->rows, &from_end));
  const SprigBuffer *to = copy->to.buffer, *from = copy->from.buffer;
  if (to && from && to->device != from->device)
    return INVALID("the buffers belong to different devices");
  if (to == from && copy->to.offset < from_end && copy->from.offset < to_end &&
      !rows_interleave(copy))
    return INVALID("the two ends of the copy overlap");
  return NULL;
}

static Error run_copy(SprigDevice *device, const Copy *copy) {
  TRY(before_access(copy->from.buffer));
  TRY(before_access(copy->to.buffer));
  TRY(device->backend->copy(device, copy));
  return copy->to.buffer ? after_write(copy->to.buffer) : or_fault(device, NULL);
}

Error write_buffer(SprigBuffer *buffer, Bytes bytes) {
  return run_copy(buffer->device,
                  &(Copy){{.buffer = buffer}, {.host = (void *)bytes.data}, bytes.size, 1});
}

const SprigError *sprig_copy(SprigPlace to, SprigPlace from, size_t width, size_t rows) {
  if (!to.buffer && !from.buffer)
    return INVALID("neither end of the copy is a buffer");
  if (!width || !rows)
    return NULL;
  Copy copy = {to, from, width, rows};
  TRY(check_copy(&copy));
  if (to.pitch == width && from.pitch == width)
    copy = (Copy){to, from, width * rows, 1};
  SprigDevice *device = (to.buffer ? to.buffer : from.buffer)->device;
  return LOCKED(device, run_copy(device, &copy));
}

const SprigError *sprig_buffer_write(SprigBuffer *buffer, size_t offset, const void *data,
                                     size_t size) {
  return sprig_copy((SprigPlace){buffer, .offset = offset}, (SprigPlace){.host = (void *)data},
                    size, 1);
}

const SprigError *sprig_buffer_read(SprigBuffer *buffer, size_t offset, void *data, size_t size) {
  return sprig_copy((SprigPlace){.host = data}, (SprigPlace){buffer, .offset = offset}, size, 1);
}

static Error run_fill(SprigBuffer *buffer, size_t offset, uint8_t byte, size_t size) {
  TRY(before_access(buffer));
  TRY(buffer->device->backend->fill(buffer, offset, byte, size));
  return after_write(buffer);
}

const SprigError *sprig_buffer_fill(SprigBuffer *buffer, size_t offset, uint8_t byte, size_t size) {
  TRY(check_place((SprigPlace){buffer, .offset = offset}, size, 1, &(size_t){0}));
  return size ? LOCKED(buffer->device, run_fill(buffer, offset, byte, size)) : NULL;
}
