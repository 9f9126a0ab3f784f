// Copies and fills, of allocations and of variables. All streams share the device's one queue.
#include "runtime/cuda/context.h"

#include <string.h>

typedef enum { QUEUED, WAITED_FOR } Timing;
typedef enum { TO = 1, FROM = 2 } End; // the bit of cudaMemcpyKind that puts it on the device

static cudaError_t find_end(const void *pointer, size_t pitch, cudaMemcpyKind kind, End end,
                            SprigPlace *place) {
  SprigDevice *device;
  TRY(use_device(&device));
  REQUIRE((unsigned)kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
  *place = place_of(device, pointer, kind == cudaMemcpyDefault || kind & end);
  place->pitch = pitch;
  REQUIRE(pointer && (place->buffer || !(kind & end)), cudaErrorInvalidValue);
  return cudaSuccess;
}

static bool is_pinned(SprigPlace place) { return place.buffer && sprig_buffer_host(place.buffer); }

static cudaError_t copy(SprigPlace to, SprigPlace from, size_t width, size_t rows, Timing timing) {
  if (!to.buffer && !from.buffer) {
    for (size_t row = 0; row < rows; row++)
      memmove((char *)to.host + row * to.pitch, (char *)from.host + row * from.pitch, width);
    return cudaSuccess;
  }
  TRY_SPRIG(sprig_copy(to, from, width, rows));
  return timing == WAITED_FOR && (is_pinned(to) || is_pinned(from)) ? cudaDeviceSynchronize()
                                                                    : cudaSuccess;
}

static cudaError_t copy_rows(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                             size_t width, size_t rows, cudaMemcpyKind kind, Timing timing) {
  SprigPlace target, source;
  if (!width || !rows)
    return cudaSetDevice(0);
  REQUIRE(width <= to_pitch && width <= from_pitch, cudaErrorInvalidPitchValue);
  TRY(find_end(to, to_pitch, kind, TO, &target));
  TRY(find_end(from, from_pitch, kind, FROM, &source));
  return copy(target, source, width, rows, timing);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, cudaMemcpyKind kind) {
  return copy_rows(to, size, from, size, size, 1, kind, WAITED_FOR);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  (void)stream;
  return copy_rows(to, size, from, size, size, 1, kind, QUEUED);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t rows, cudaMemcpyKind kind) {
  return copy_rows(to, to_pitch, from, from_pitch, width, rows, kind, WAITED_FOR);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t rows, cudaMemcpyKind kind, cudaStream_t stream) {
  (void)stream;
  return copy_rows(to, to_pitch, from, from_pitch, width, rows, kind, QUEUED);
}

// `end` is the variable's end of the copy.
static cudaError_t copy_variable(const void *symbol, End end, const void *other, size_t size,
                                 size_t offset, cudaMemcpyKind kind, Timing timing) {
  SprigPlace variable, place;
  size_t whole;
  TRY(find_variable(symbol, &variable, &whole));
  REQUIRE(kind == cudaMemcpyDefault || kind & end, cudaErrorInvalidMemcpyDirection);
  REQUIRE(offset <= whole && size <= whole - offset, cudaErrorInvalidValue);
  if (!size)
    return cudaSuccess;
  variable.offset += offset;
  TRY(find_end(other, size, kind, end == TO ? FROM : TO, &place));
  return end == TO ? copy(variable, place, size, 1, timing)
                   : copy(place, variable, size, 1, timing);
}

cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                               cudaMemcpyKind kind) {
  return copy_variable(symbol, TO, from, size, offset, kind, WAITED_FOR);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size,
                                    size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  (void)stream;
  return copy_variable(symbol, TO, from, size, offset, kind, QUEUED);
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset,
                                 cudaMemcpyKind kind) {
  return copy_variable(symbol, FROM, to, size, offset, kind, WAITED_FOR);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                      cudaMemcpyKind kind, cudaStream_t stream) {
  (void)stream;
  return copy_variable(symbol, FROM, to, size, offset, kind, QUEUED);
}

cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol) {
  SprigPlace place;
  REQUIRE(pointer, cudaErrorInvalidValue);
  TRY(find_variable(symbol, &place, &(size_t){0}));
  *pointer = (void *)(sprig_buffer_address(place.buffer) + place.offset);
  return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
  REQUIRE(size, cudaErrorInvalidValue);
  return find_variable(symbol, &(SprigPlace){0}, size);
}

static cudaError_t fill_rows(void *pointer, size_t pitch, int byte, size_t width, size_t rows,
                             Timing timing) {
  SprigPlace place;
  if (!width || !rows)
    return cudaSetDevice(0);
  TRY(find_end(pointer, pitch, cudaMemcpyHostToDevice, TO, &place));
  size_t room = sprig_buffer_size(place.buffer) - place.offset;
  REQUIRE(width <= pitch && width <= room && rows - 1 <= (room - width) / pitch,
          cudaErrorInvalidValue);
  if (width == pitch) {
    width *= rows;
    rows = 1;
  }
  for (size_t row = 0; row < rows; row++)
    TRY_SPRIG(sprig_buffer_fill(place.buffer, place.offset + row * pitch, (uint8_t)byte, width));
  return timing == WAITED_FOR && is_pinned(place) ? cudaDeviceSynchronize() : cudaSuccess;
}

cudaError_t cudaMemset(void *pointer, int byte, size_t size) {
  return fill_rows(pointer, size, byte, size, 1, WAITED_FOR);
}

cudaError_t cudaMemsetAsync(void *pointer, int byte, size_t size, cudaStream_t stream) {
  (void)stream;
  return fill_rows(pointer, size, byte, size, 1, QUEUED);
}

cudaError_t cudaMemset2D(void *pointer, size_t pitch, int byte, size_t width, size_t rows) {
  return fill_rows(pointer, pitch, byte, width, rows, WAITED_FOR);
}

cudaError_t cudaMemset2DAsync(void *pointer, size_t pitch, int byte, size_t width, size_t rows,
                              cudaStream_t stream) {
  (void)stream;
  return fill_rows(pointer, pitch, byte, width, rows, QUEUED);
}
