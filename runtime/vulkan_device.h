// A Vulkan device with one compute queue, and buffers that the host can reach.
#pragma once

#include "runtime/module.h"
#include "spirv/features.h"

#include <vulkan/vulkan.h>

// A pointer to a temporary Vulkan structure.
#define INFO(type, tag, ...) (&(type){.sType = VK_STRUCTURE_TYPE_##tag, __VA_ARGS__})

typedef struct {
  uint32_t size;                      // unless a pipeline asks for another
  uint32_t least_size, greatest_size; // that a pipeline can require
  uint32_t most_in_group;
  VkSubgroupFeatureFlags operations;
  bool can_choose_size, can_be_full;
} SubGroups;

typedef struct {
  VkInstance instance;
  VkDebugUtilsMessengerEXT messenger;
  VkPhysicalDevice physical;
  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceVulkan12Properties v12;
  bool has[FEATURE_COUNT];
  unsigned shortcuts, known_shortcuts; // a bit for each Shortcut; see allows_shortcut
  SubGroups sub_groups;
  ExtensionMode reconvergence; // what the device has, and the module needs but lacks
  bool has_addresses;
  VkDevice handle;
  uint32_t queue_family;
  VkQueue queue;
} Device;

typedef struct {
  VkBuffer handle;
  VkDeviceMemory memory;
  unsigned char *mapped;
  size_t size;
} Buffer;

void check_vulkan(VkResult result, const char *action);

// Enough to ask about the device, and to close it, but not to use it.
Device describe_device(const Settings *settings);
Device open_device(const Settings *settings, const Module *module, bool uses_sub_groups);
void close_device(const Device *device);

// Null when no memory with these properties has room.
VkDeviceMemory allocate_memory(const Device *device, const VkMemoryRequirements *needs,
                               VkMemoryPropertyFlags wanted);

// Zeroed, and fit for every use that a kernel or a copy has for a buffer.
Buffer create_buffer(const Device *device, size_t size);
void destroy_buffer(const Device *device, const Buffer *buffer);
VkDeviceAddress buffer_address(const Device *device, const Buffer *buffer);
