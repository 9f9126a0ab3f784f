// Chooses and opens a Vulkan device.
#include "runtime/vulkan/device.h"

#include <sys/auxv.h>

enum { MAX_DEVICES = 64, MAX_QUEUE_FAMILIES = 32 };

const char *const VALIDATION_LAYER = "VK_LAYER_KHRONOS_validation";

Error check_vulkan(Device *device, VkResult result, const char *action) {
  switch (result) {
  case VK_ERROR_DEVICE_LOST:
    return lose_device(
        &device->base,
        make_error(SPRIG_ERROR_LOST, "Vulkan could not %s: the device is lost", action));
  case VK_ERROR_OUT_OF_HOST_MEMORY:
  case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    return make_error(SPRIG_ERROR_MEMORY, "Vulkan could not %s: out of memory", action);
  case VK_ERROR_INCOMPATIBLE_DRIVER:
    return NOT_FOUND("Vulkan could not %s (error %d)", action, result);
  default:
    return result < VK_SUCCESS
               ? make_error(SPRIG_ERROR_DRIVER, "Vulkan could not %s (error %d)", action, result)
               : NULL;
  }
}

// A command that fails leaves its outputs undefined (Vulkan, "Return Codes").
Error check_created(Device *device, VkResult result, void *object, const char *action) {
  if (result < VK_SUCCESS)
    memset(object, 0, sizeof(VkBuffer));
  return check_vulkan(device, result, action);
}

// Returning true keeps the call from the driver, which might crash on it.
static VkBool32 VKAPI_CALL on_report(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                     VkDebugUtilsMessageTypeFlagsEXT type,
                                     const VkDebugUtilsMessengerCallbackDataEXT *report,
                                     void *device) {
  (void)severity, (void)type;
  sprig_error_destroy(
      lose_device(device, INVALID("the validation layers report: %s", report->pMessage)));
  return VK_TRUE;
}

static Error create_instance(Device *device) {
  static const char *const EXTENSION = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  bool validate = device->base.options.validate;
  VkResult result = vkCreateInstance(
      INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO,
           .pApplicationInfo =
               INFO(VkApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3),
           .enabledLayerCount = validate, .ppEnabledLayerNames = &VALIDATION_LAYER,
           .enabledExtensionCount = validate, .ppEnabledExtensionNames = &EXTENSION),
      NULL, &device->instance);
  if (result < VK_SUCCESS)
    device->instance = VK_NULL_HANDLE;
  if (result == VK_ERROR_LAYER_NOT_PRESENT)
    return UNSUPPORTED("validation needs the layer %s", VALIDATION_LAYER);
  TRY(check_vulkan(device, result, "find a driver"));
  if (!validate)
    return NULL;
  PFN_vkCreateDebugUtilsMessengerEXT create =
      (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(device->instance,
                                                                "vkCreateDebugUtilsMessengerEXT");
  result = create(device->instance,
                  INFO(VkDebugUtilsMessengerCreateInfoEXT, DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                       .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                          VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                       .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                       .pfnUserCallback = on_report, .pUserData = device),
                  NULL, &device->messenger);
  return check_created(device, result, (void *)&device->messenger,
                       "listen to the validation layers");
}

static int rank_device(VkPhysicalDevice candidate, const char *wanted) {
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(candidate, &properties);
  if (properties.apiVersion < VK_API_VERSION_1_2 || !strstr(properties.deviceName, wanted))
    return 0;
  if (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
    return 3;
  return properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 1 : 2;
}

static Error choose_device(Device *device) {
  VkPhysicalDevice candidates[MAX_DEVICES];
  int ranks[MAX_DEVICES];
  uint32_t count = MAX_DEVICES;
  VkResult result = vkEnumeratePhysicalDevices(device->instance, &count, candidates);
  if (result == VK_ERROR_INITIALIZATION_FAILED) // the loader's word for drivers without a device
    count = 0;
  else
    TRY(check_vulkan(device, result, "list devices"));
  for (uint32_t i = 0; i < count; i++)
    ranks[i] = rank_device(candidates[i], device->base.options.name);
  size_t chosen;
  TRY(choose_ranked(&device->base.options, ranks, count, "Vulkan 1.2 device", &chosen));
  device->physical = candidates[chosen];
  return NULL;
}

static void query_properties(Device *device) {
  device->v12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES;
  device->v11 = *INFO(VkPhysicalDeviceVulkan11Properties, PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES,
                      .pNext = &device->v12);
  VkPhysicalDeviceProperties2 *all =
      INFO(VkPhysicalDeviceProperties2, PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &device->v11);
  vkGetPhysicalDeviceProperties2(device->physical, all);
  vkGetPhysicalDeviceMemoryProperties(device->physical, &device->memory);
  device->properties = all->properties;
  uint32_t size = device->v11.subgroupSize;
  device->sub_groups =
      (SubGroups){size, size, size, .operations = device->v11.subgroupSupportedOperations};
}

static SprigDeviceInfo describe(const Device *device) {
  const VkPhysicalDeviceLimits *limits = &device->properties.limits;
  const uint32_t *sizes = limits->maxComputeWorkGroupSize;
  VkPhysicalDeviceType type = device->properties.deviceType;
  uint64_t memory = 0;
  for (uint32_t i = 0; i < device->memory.memoryHeapCount; i++) {
    VkMemoryHeap heap = device->memory.memoryHeaps[i];
    if (heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT && heap.size > memory)
      memory = heap.size;
  }
  return (SprigDeviceInfo){SPRIG_VULKAN,
                           device->properties.deviceName,
                           .is_cpu = type == VK_PHYSICAL_DEVICE_TYPE_CPU,
                           .shares_host_memory = type == VK_PHYSICAL_DEVICE_TYPE_CPU ||
                                                 type == VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                           .has_addresses = device->has[FEATURE_DEVICE_ADDRESS],
                           .memory = memory,
                           .largest_buffer = smaller(memory, device->v11.maxMemoryAllocationSize) /
                                             WIDEST_UNIT * WIDEST_UNIT,
                           .local_memory = limits->maxComputeSharedMemorySize,
                           .offset_alignment = limits->minStorageBufferOffsetAlignment,
                           .largest_group = limits->maxComputeWorkGroupInvocations,
                           .largest_group_size = {sizes[0], sizes[1], sizes[2]},
                           .sub_group_size = device->sub_groups.size};
}

// A software device computes as the processor does, and a home folder may serve several machines.
static void identify(const Device *device, Text *identity) {
  const VkPhysicalDeviceProperties *properties = &device->properties;
  text_printf(identity, "vulkan %x %x %x %x %s, %s %s\n", properties->vendorID,
              properties->deviceID, properties->driverVersion, properties->apiVersion,
              properties->deviceName, device->v12.driverName, device->v12.driverInfo);
  text_add(identity, properties->pipelineCacheUUID, VK_UUID_SIZE);
  text_add(identity, device->v11.driverUUID, VK_UUID_SIZE);
  if (!device->base.info.is_cpu)
    return;
  text_printf(identity, "%lx", getauxval(AT_HWCAP));
#ifdef __x86_64__
  text_printf(identity, " %d", __builtin_cpu_supports("fma"));
#endif
}

static Error choose_queue_family(Device *device) {
  VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
  uint32_t count = MAX_QUEUE_FAMILIES;
  vkGetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
  for (uint32_t i = 0; i < count; i++)
    if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) {
      device->queue = (Queue){
          .family = i, .timestamp_bits = families[i].timestampValidBits, .current = 1, .epoch = 1};
      return NULL;
    }
  return UNSUPPORTED("%s has no compute queue", device->properties.deviceName);
}

Error open_vulkan(SprigDevice *base) {
  Device *device = vulkan_device(base);
  const Features *features = &device->features;
  TRY(create_instance(device));
  TRY(choose_device(device));
  query_properties(device);
  TRY(query_features(device));
  TRY(choose_queue_family(device));
  base->info = describe(device);
  identify(device, &base->cache.identity);
  const VkDeviceQueueCreateInfo *queue = INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO,
                                              .queueFamilyIndex = device->queue.family,
                                              .queueCount = 1, .pQueuePriorities = &(float){1});
  VkDevice handle;
  TRY(check_vulkan(
      device,
      vkCreateDevice(device->physical,
                     INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, .pNext = &features->core,
                          .queueCreateInfoCount = 1, .pQueueCreateInfos = queue,
                          .enabledExtensionCount = features->extension_count,
                          .ppEnabledExtensionNames = features->extensions),
                     NULL, &handle),
      "open the device"));
  device->handle = handle;
  vkGetDeviceQueue(handle, device->queue.family, 0, &device->queue.handle);
  return NULL;
}

void close_vulkan(SprigDevice *base) {
  Device *device = vulkan_device(base);
  if (device->handle) {
    destroy_queue(device);
    for (size_t mask = 0; mask < SAMPLER_MASKS; mask++)
      for (size_t i = 0; i < COUNT_OF(*device->samplers); i++)
        if (device->samplers[mask][i])
          vkDestroySampler(device->handle, device->samplers[mask][i], NULL);
    vkDestroyDevice(device->handle, NULL);
  }
  if (device->messenger)
    ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
        device->instance, "vkDestroyDebugUtilsMessengerEXT"))(device->instance, device->messenger,
                                                              NULL);
  vkDestroyInstance(device->instance, NULL);
}
