#include "runtime/vulkan/device.h"

enum {
  ON_DEVICE = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
  MAPPABLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
  CACHED = MAPPABLE | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

// The first choice and the second. A discrete GPU's own memory is not cached, and is reached by
// copies even where it could be mapped.
static const VkMemoryPropertyFlags CHOICES[][2] = {
    [SPRIG_MEMORY_DEVICE] = {ON_DEVICE | CACHED, ON_DEVICE},
    [SPRIG_MEMORY_HOST] = {CACHED, MAPPABLE}};

// A type with another property needs a feature, or is for attachments.
static bool suits(const Device *device, uint32_t index, const VkMemoryRequirements *needs,
                  VkMemoryPropertyFlags wanted) {
  VkMemoryType type = device->memory.memoryTypes[index];
  return (needs->memoryTypeBits >> index & 1) && (type.propertyFlags & wanted) == wanted &&
         !(type.propertyFlags & ~(VkMemoryPropertyFlags)(ON_DEVICE | CACHED)) &&
         needs->size <= device->memory.memoryHeaps[type.heapIndex].size;
}

Error allocate_memory(Device *device, const VkMemoryRequirements *needs, SprigMemory where,
                      VkDeviceMemory *memory, bool *is_mappable) {
  const VkMemoryAllocateFlagsInfo *flags =
      INFO(VkMemoryAllocateFlagsInfo, MEMORY_ALLOCATE_FLAGS_INFO,
           .flags = device->base.info.has_addresses ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0);
  for (size_t choice = 0; choice < COUNT_OF(*CHOICES); choice++)
    for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++)
      if (suits(device, type, needs, CHOICES[where][choice]) &&
          vkAllocateMemory(device->handle,
                           INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .pNext = flags,
                                .allocationSize = needs->size, .memoryTypeIndex = type),
                           NULL, memory) == VK_SUCCESS) {
        if (is_mappable)
          *is_mappable = CHOICES[where][choice] & MAPPABLE;
        return NULL;
      }
  *memory = VK_NULL_HANDLE;
  return make_error(SPRIG_ERROR_MEMORY, "%s has no room for %llu bytes", device->base.info.name,
                    (unsigned long long)needs->size);
}

Error create_storage(Device *device, size_t size, SprigMemory where, Storage *storage) {
  *storage = (Storage){.size = round_up(size, WIDEST_UNIT), .serial = ++device->last_serial};
  VkBufferUsageFlags usage =
      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
      VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      (device->base.info.has_addresses ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0);
  TRY(CREATE(device, vkCreateBuffer,
             INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = storage->size, .usage = usage),
             &storage->handle, "create a buffer"));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device->handle, storage->handle, &needs);
  bool is_mappable = false;
  TRY(allocate_memory(device, &needs, where, &storage->memory, &is_mappable));
  TRY(check_vulkan(device, vkBindBufferMemory(device->handle, storage->handle, storage->memory, 0),
                   "bind memory"));
  void *mapped = NULL;
  if (is_mappable)
    TRY(check_vulkan(device,
                     vkMapMemory(device->handle, storage->memory, 0, VK_WHOLE_SIZE, 0, &mapped),
                     "map memory"));
  storage->mapped = mapped;
  return NULL;
}

void destroy_storage(const Device *device, Storage *storage) {
  vkDestroyQueryPool(device->handle, storage->timestamp, NULL);
  vkDestroyBufferView(device->handle, storage->texels, NULL);
  vkDestroyImageView(device->handle, storage->view, NULL);
  vkDestroyImage(device->handle, storage->image, NULL);
  vkFreeMemory(device->handle, storage->image_memory, NULL);
  vkDestroyBuffer(device->handle, storage->handle, NULL);
  vkFreeMemory(device->handle, storage->memory, NULL);
  *storage = (Storage){0};
}
