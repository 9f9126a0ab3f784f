// Vulkan's images, texel buffers and samplers.
#pragma once

#include "runtime/backend.h"
#include "runtime/vulkan_device.h"

// What one binding holds. Only the members that its type calls for are set.
typedef struct {
  uint32_t set, binding;
  VkDescriptorType type;
  Buffer buffer; // for an image, its texels on their way in and out
  const ImageLayout *layout;
  VkImage image;
  VkDeviceMemory memory;
  VkImageView view;
  VkBufferView texels;
  VkSampler sampler;
} Binding;

// Completes a binding that has its type, buffer and layout.
void create_image(const Device *device, Binding *binding);
VkSampler create_sampler(const Device *device, uint32_t mask, bool for_integers);
// Destroys all but the buffer.
void destroy_binding(const Device *device, const Binding *binding);

// Records a copy between the binding's buffer and its image, which is left in the general layout.
void copy_image(VkCommandBuffer commands, const Binding *binding, Direction direction);
