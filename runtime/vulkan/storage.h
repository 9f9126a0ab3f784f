// Vulkan's buffers and their memory.
#pragma once

#include "runtime/support.h"

#include <vulkan/vulkan.h>

typedef struct Device Device;

// A kernel may reach a buffer's last bytes through a unit this wide, so sizes are multiples of it.
enum { WIDEST_UNIT = 16 };

// The Vulkan objects that queued work may use, and that must therefore outlast it.
typedef struct {
  VkBuffer handle;
  VkDeviceMemory memory;
  unsigned char *mapped; // NULL where the host would reach the memory slowly, or not at all
  size_t size;
  uint64_t serial;  // unlike a handle, never used again
  uint64_t used_in; // the queue's epoch when a command last touched it
  // Of an image.
  VkImage image;
  VkDeviceMemory image_memory;
  VkImageView view;
  VkBufferView texels;
  // An event has only this.
  VkQueryPool timestamp;
} Storage;

// `is_mappable` may be NULL.
Error allocate_memory(Device *device, const VkMemoryRequirements *needs, SprigMemory where,
                      VkDeviceMemory *memory, bool *is_mappable);

// Fit for every use that a kernel or a copy has for a buffer. Its contents are undefined.
Error create_storage(Device *device, size_t size, SprigMemory where, Storage *storage);
void destroy_storage(const Device *device, Storage *storage);
