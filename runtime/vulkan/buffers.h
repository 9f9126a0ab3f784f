// A Vulkan device's buffers, and the copies and fills of them.
#pragma once

#include "runtime/vulkan/device.h"

typedef struct {
  SprigBuffer base;
  Storage storage;
  bool can_be_sampled, can_be_stored; // as an image
} Buffer;

static inline Buffer *vulkan_buffer(SprigBuffer *buffer) { return (Buffer *)buffer; }
static inline Storage *storage_of(SprigBuffer *buffer) { return &vulkan_buffer(buffer)->storage; }

Error create_vulkan_buffer(SprigBuffer *base);
void release_vulkan_buffer(SprigBuffer *base);
Error copy_on_vulkan(SprigDevice *base, const Copy *copy);
Error fill_on_vulkan(SprigBuffer *buffer, size_t offset, uint8_t byte, size_t size);
