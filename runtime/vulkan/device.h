// A Vulkan device with one compute queue.
#pragma once

#include "runtime/objects.h"
#include "runtime/vulkan/features.h"
#include "runtime/vulkan/queue.h"

// A pointer to a temporary Vulkan structure.
#define INFO(type, tag, ...) (&(type){.sType = VK_STRUCTURE_TYPE_##tag, __VA_ARGS__})

typedef struct {
  uint32_t size;                      // unless a pipeline asks for another
  uint32_t least_size, greatest_size; // that a pipeline can require
  uint32_t most_in_group;
  VkSubgroupFeatureFlags operations;
  bool can_choose_size, can_be_full;
} SubGroups;

struct Device {
  SprigDevice base;
  VkInstance instance;
  VkDebugUtilsMessengerEXT messenger;
  VkPhysicalDevice physical;
  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceVulkan11Properties v11;
  VkPhysicalDeviceVulkan12Properties v12;
  VkPhysicalDeviceMemoryProperties memory;
  Features features;
  bool has[FEATURE_COUNT];
  unsigned known_probes, passed_probes; // a bit for each probe and width
  SubGroups sub_groups;
  VkDevice handle;
  Queue queue;
  uint64_t last_serial;
  VkSampler samplers[SAMPLER_MASKS][2]; // by mask, and by whether the images hold integers
};

static inline Device *vulkan_device(SprigDevice *device) { return (Device *)device; }

// NULL unless the result is an error.
Error check_vulkan(Device *device, VkResult result, const char *action);
// Makes a Vulkan object, which stays null if that fails.
#define CREATE(device, function, info, object, action)                                             \
  check_created(device, function((device)->handle, info, NULL, object), (void *)(object), action)
Error check_created(Device *device, VkResult result, void *object, const char *action);

Error open_vulkan(SprigDevice *base);
void close_vulkan(SprigDevice *base);

extern const char *const VALIDATION_LAYER;
