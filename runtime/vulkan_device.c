// Chooses and opens a Vulkan device, and allocates its buffers.
#include "runtime/vulkan_device.h"

#include "runtime/vulkan_atomics.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 64, MAX_LAYERS = 64, MAX_QUEUE_FAMILIES = 32, MAX_EXTENSIONS = 16 };

static const char *const VALIDATION_LAYER = "VK_LAYER_KHRONOS_validation";

void check_vulkan(VkResult result, const char *action) {
  if (result < VK_SUCCESS)
    fail("Vulkan could not %s (error %d)", action, result);
}

static VkBool32 VKAPI_CALL on_report(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                     VkDebugUtilsMessageTypeFlagsEXT type,
                                     const VkDebugUtilsMessengerCallbackDataEXT *report,
                                     void *context) {
  (void)severity, (void)type, (void)context;
  fail("the validation layers report: %s", report->pMessage);
}

static void create_instance(Device *device, bool validate) {
  static const char *const EXTENSION = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  VkResult result = vkCreateInstance(
      INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO,
           .pApplicationInfo =
               INFO(VkApplicationInfo, APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3),
           .enabledLayerCount = validate, .ppEnabledLayerNames = &VALIDATION_LAYER,
           .enabledExtensionCount = validate, .ppEnabledExtensionNames = &EXTENSION),
      NULL, &device->instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT)
    fail("--validate needs the layer %s", VALIDATION_LAYER);
  check_vulkan(result, "find a driver");
  if (!validate)
    return;
  PFN_vkCreateDebugUtilsMessengerEXT create =
      (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(device->instance,
                                                                "vkCreateDebugUtilsMessengerEXT");
  check_vulkan(
      create(device->instance,
             INFO(VkDebugUtilsMessengerCreateInfoEXT, DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                  .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                     VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                  .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                  .pfnUserCallback = on_report),
             NULL, &device->messenger),
      "listen to the validation layers");
}

// 0 for a device that will not do; otherwise higher is better.
static int rank_device(const VkPhysicalDeviceProperties *properties, const char *wanted) {
  if (properties->apiVersion < VK_API_VERSION_1_2 || !strstr(properties->deviceName, wanted))
    return 0;
  if (properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
    return 3;
  return properties->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? 1 : 2;
}

static void choose_device(Device *device, const char *wanted) {
  VkPhysicalDevice candidates[MAX_DEVICES];
  uint32_t count = MAX_DEVICES;
  check_vulkan(vkEnumeratePhysicalDevices(device->instance, &count, candidates), "list devices");
  int best_rank = 0;
  for (uint32_t i = 0; i < count; i++) {
    VkPhysicalDeviceSubgroupProperties *subgroups =
        INFO(VkPhysicalDeviceSubgroupProperties, PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
    VkPhysicalDeviceProperties2 *all =
        INFO(VkPhysicalDeviceProperties2, PHYSICAL_DEVICE_PROPERTIES_2, .pNext = subgroups);
    vkGetPhysicalDeviceProperties2(candidates[i], all);
    int rank = rank_device(&all->properties, wanted);
    if (rank > best_rank) {
      best_rank = rank;
      device->physical = candidates[i];
      device->properties = all->properties;
      uint32_t size = subgroups->subgroupSize;
      device->sub_groups =
          (SubGroups){size, size, size, .operations = subgroups->supportedOperations};
    }
  }
  if (!best_rank)
    fail("no Vulkan 1.2 device%s%s", *wanted ? " is named " : " was found", wanted);
}

static uint32_t compute_queue_family(const Device *device) {
  VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
  uint32_t count = MAX_QUEUE_FAMILIES;
  vkGetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
  for (uint32_t i = 0; i < count; i++)
    if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT)
      return i;
  fail("%s has no compute queue", device->properties.deviceName);
}

// The form of every structure of up to three features, those that older headers lack included.
typedef struct {
  VkStructureType type;
  void *next;
  VkBool32 present[3];
} FewFeatures;

// Extensions that are enabled only for a module that has use for them.
enum {
  MAXIMAL_RECONVERGENCE,
  UNIFORM_CONTROL_FLOW,
  FLOAT_CONTROLS2,
  FMA,
  MATRICES,
  OPTIONAL_COUNT
};
static const struct {
  const char *feature, *extension;
  uint32_t structure;
  uint32_t patch; // of the first Vulkan 1.3 specification that has it
  ExtensionMode spirv;
} OPTIONAL[] = {
    {"shaderMaximalReconvergence",
     "VK_KHR_shader_maximal_reconvergence",
     1000434000,
     276,
     {"SPV_KHR_maximal_reconvergence", 6023}},
    {"shaderSubgroupUniformControlFlow",
     "VK_KHR_shader_subgroup_uniform_control_flow",
     1000323000,
     0,
     {"SPV_KHR_subgroup_uniform_control_flow", SpvExecutionModeSubgroupUniformControlFlowKHR}},
    {"shaderFloatControls2",
     "VK_KHR_shader_float_controls2",
     1000528000,
     276,
     {"SPV_KHR_float_controls2", 0}},
    {"shaderFmaFloat32", "VK_KHR_shader_fma", 1000579000, 0, {"SPV_KHR_fma", 0}},
    {"cooperativeMatrix",
     "VK_KHR_cooperative_matrix",
     1000506000,
     255,
     {"SPV_KHR_cooperative_matrix", 0}},
};

// The features and extensions that a kernel can use.
typedef struct {
  VkPhysicalDeviceFeatures2 core;
  VkPhysicalDeviceVulkan11Features v11;
  VkPhysicalDeviceVulkan12Features v12;
  VkPhysicalDeviceVulkan13Features v13;
  VkPhysicalDeviceShaderAtomicFloatFeaturesEXT float_add;
  VkPhysicalDeviceShaderAtomicFloat2FeaturesEXT float_min_max;
  VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR explicit_layout;
  FewFeatures optional[OPTIONAL_COUNT];
  const char *extensions[MAX_EXTENSIONS];
  uint32_t extension_count;
} Features;

static void chain(Features *features, void *part, VkStructureType type) {
  *(VkBaseOutStructure *)part = (VkBaseOutStructure){type, features->core.pNext};
  features->core.pNext = part;
}

static bool use_extension(const Device *device, Features *features, const char *name) {
  uint32_t count = 0;
  vkEnumerateDeviceExtensionProperties(device->physical, NULL, &count, NULL);
  VkExtensionProperties *offered = allocate(count, sizeof *offered);
  vkEnumerateDeviceExtensionProperties(device->physical, NULL, &count, offered);
  bool found = false;
  for (uint32_t i = 0; i < count; i++)
    found |= strcmp(offered[i].extensionName, name) == 0;
  free(offered);
  if (found)
    features->extensions[features->extension_count++] = name;
  return found;
}

#define CHAIN(part, tag) chain(features, &features->part, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##tag)

static void query_features(const Device *device, Features *features) {
  features->core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
  CHAIN(v11, VULKAN_1_1_FEATURES);
  CHAIN(v12, VULKAN_1_2_FEATURES);
  if (device->properties.apiVersion >= VK_API_VERSION_1_3)
    CHAIN(v13, VULKAN_1_3_FEATURES);
  use_extension(device, features, VK_KHR_SHADER_NON_SEMANTIC_INFO_EXTENSION_NAME);
  if (use_extension(device, features, VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME))
    CHAIN(float_add, SHADER_ATOMIC_FLOAT_FEATURES_EXT);
  if (use_extension(device, features, VK_EXT_SHADER_ATOMIC_FLOAT_2_EXTENSION_NAME))
    CHAIN(float_min_max, SHADER_ATOMIC_FLOAT_2_FEATURES_EXT);
  if (use_extension(device, features, VK_KHR_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_EXTENSION_NAME))
    CHAIN(explicit_layout, WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR);
  vkGetPhysicalDeviceFeatures2(device->physical, &features->core);
  // Robust access would slow a kernel down and hide its faults.
  features->core.features.robustBufferAccess = VK_FALSE;
  features->v13.robustImageAccess = VK_FALSE;
}

static bool use_optional(const Device *device, Features *features, size_t which) {
  FewFeatures *part = &features->optional[which];
  *part = (FewFeatures){.type = (VkStructureType)OPTIONAL[which].structure};
  if (!use_extension(device, features, OPTIONAL[which].extension))
    return false;
  vkGetPhysicalDeviceFeatures2(
      device->physical, INFO(VkPhysicalDeviceFeatures2, PHYSICAL_DEVICE_FEATURES_2, .pNext = part));
  if (which == MATRICES) // its second is robust access
    part->present[1] = VK_FALSE;
  chain(features, part, part->type);
  return part->present[which == FMA]; // its first is for half
}

// The validation layers report an error for an extension that is newer than they are.
static bool layers_know(const Device *device, size_t which) {
  VkLayerProperties layers[MAX_LAYERS];
  uint32_t count = device->messenger ? MAX_LAYERS : 0;
  vkEnumerateInstanceLayerProperties(&count, layers);
  for (uint32_t i = 0; i < count; i++)
    if (strcmp(layers[i].layerName, VALIDATION_LAYER) == 0)
      return layers[i].specVersion >= VK_MAKE_API_VERSION(0, 1, 3, OPTIONAL[which].patch);
  return true;
}

static void use_optionals(Device *device, Features *features, const Module *module,
                          bool uses_sub_groups) {
  bool should_reconverge = uses_sub_groups;
  for (size_t i = 0; i < OPTIONAL_COUNT; i++) {
    if (!has_extension(module, OPTIONAL[i].spirv.extension))
      continue;
    if (!use_optional(device, features, i))
      fail("%s needs the feature %s, which %s lacks", module->name, OPTIONAL[i].feature,
           device->properties.deviceName);
    should_reconverge &= i > UNIFORM_CONTROL_FLOW;
  }
  for (size_t i = 0; should_reconverge && i <= UNIFORM_CONTROL_FLOW; i++)
    if (layers_know(device, i) && use_optional(device, features, i)) {
      device->reconvergence = OPTIONAL[i].spirv;
      break;
    }
}

static void query_size_control(Device *device, const Features *features) {
  SubGroups *sub_groups = &device->sub_groups;
  VkPhysicalDeviceVulkan13Properties *v13 =
      INFO(VkPhysicalDeviceVulkan13Properties, PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES);
  if (!features->v13.subgroupSizeControl)
    return;
  vkGetPhysicalDeviceProperties2(
      device->physical,
      INFO(VkPhysicalDeviceProperties2, PHYSICAL_DEVICE_PROPERTIES_2, .pNext = v13));
  sub_groups->can_be_full = features->v13.computeFullSubgroups;
  sub_groups->can_choose_size = v13->requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT;
  if (!sub_groups->can_choose_size)
    return;
  sub_groups->least_size = v13->minSubgroupSize;
  sub_groups->greatest_size = v13->maxSubgroupSize;
  sub_groups->most_in_group = v13->maxComputeWorkgroupSubgroups;
}

#define NEEDS(capability, part, feature)                                                           \
  {SpvCapability##capability, offsetof(Features, part.feature), #feature}

// From the table of capabilities in Vulkan's appendix on the SPIR-V environment.
static const struct {
  SpvCapability capability;
  size_t offset;
  const char *name;
} NEEDED_FEATURES[] = {
    NEEDS(Float64, core.features, shaderFloat64),
    NEEDS(Int64, core.features, shaderInt64),
    NEEDS(Int16, core.features, shaderInt16),
    NEEDS(StorageBuffer16BitAccess, v11, storageBuffer16BitAccess),
    NEEDS(UniformAndStorageBuffer16BitAccess, v11, uniformAndStorageBuffer16BitAccess),
    NEEDS(StoragePushConstant16, v11, storagePushConstant16),
    NEEDS(VariablePointersStorageBuffer, v11, variablePointersStorageBuffer),
    NEEDS(VariablePointers, v11, variablePointers),
    NEEDS(Int8, v12, shaderInt8),
    NEEDS(Float16, v12, shaderFloat16),
    NEEDS(StorageBuffer8BitAccess, v12, storageBuffer8BitAccess),
    NEEDS(UniformAndStorageBuffer8BitAccess, v12, uniformAndStorageBuffer8BitAccess),
    NEEDS(StoragePushConstant8, v12, storagePushConstant8),
    NEEDS(Int64Atomics, v12, shaderBufferInt64Atomics),
    NEEDS(PhysicalStorageBufferAddresses, v12, bufferDeviceAddress),
    NEEDS(VulkanMemoryModel, v12, vulkanMemoryModel),
    NEEDS(DotProduct, v13, shaderIntegerDotProduct),
    NEEDS(WorkgroupMemoryExplicitLayoutKHR, explicit_layout, workgroupMemoryExplicitLayout),
};

static void check_features(const Device *device, const Features *features, const Module *module) {
  each_spirv_op(at, &module->spirv, SpvOpCapability)
    for (size_t i = 0; i < COUNT_OF(NEEDED_FEATURES); i++) {
      const void *present = (const char *)features + NEEDED_FEATURES[i].offset;
      if (at.operands[0] == NEEDED_FEATURES[i].capability && !*(const VkBool32 *)present)
        fail("%s needs the feature %s, which %s lacks", module->name, NEEDED_FEATURES[i].name,
             device->properties.deviceName);
    }
}

static void record_features(Device *device, Features features) {
  const VkPhysicalDeviceFeatures *core = &features.core.features;
  const VkPhysicalDeviceVulkan12Features *v12 = &features.v12;
  const VkPhysicalDeviceVulkan12Properties *modes = &device->v12;
  for (size_t i = 0; i < OPTIONAL_COUNT; i++)
    use_optional(device, &features, i);
  // Version 1.3 allows the capabilities for images without a format by itself.
  bool is_v13 = device->properties.apiVersion >= VK_API_VERSION_1_3;
  const bool has[FEATURE_COUNT] = {
      [FEATURE_INT8] = v12->shaderInt8,
      [FEATURE_INT16] = core->shaderInt16,
      [FEATURE_INT64] = core->shaderInt64,
      [FEATURE_FLOAT16] = v12->shaderFloat16,
      [FEATURE_FLOAT64] = core->shaderFloat64,
      [FEATURE_STORAGE8] = v12->storageBuffer8BitAccess,
      [FEATURE_STORAGE16] = features.v11.storageBuffer16BitAccess,
      [FEATURE_BUFFER_ATOMICS64] = v12->shaderBufferInt64Atomics,
      [FEATURE_SHARED_ATOMICS64] = v12->shaderSharedInt64Atomics,
      [FEATURE_DEVICE_ADDRESS] = v12->bufferDeviceAddress,
      [FEATURE_ZEROED_LOCAL] = features.v13.shaderZeroInitializeWorkgroupMemory,
      [FEATURE_SPECIAL_FLOATS16] = modes->shaderSignedZeroInfNanPreserveFloat16,
      [FEATURE_SPECIAL_FLOATS32] = modes->shaderSignedZeroInfNanPreserveFloat32,
      [FEATURE_SPECIAL_FLOATS64] = modes->shaderSignedZeroInfNanPreserveFloat64,
      [FEATURE_NEAREST16] = modes->shaderRoundingModeRTEFloat16,
      [FEATURE_NEAREST32] = modes->shaderRoundingModeRTEFloat32,
      [FEATURE_NEAREST64] = modes->shaderRoundingModeRTEFloat64,
      [FEATURE_IMAGE_READ] = is_v13 || core->shaderStorageImageReadWithoutFormat,
      [FEATURE_IMAGE_WRITE] = is_v13 || core->shaderStorageImageWriteWithoutFormat,
      [FEATURE_SUB_GROUP_TYPES] = v12->shaderSubgroupExtendedTypes,
      [FEATURE_VARIABLE_POINTERS] = features.v11.variablePointers,
      [FEATURE_VARIABLE_BUFFER_POINTERS] = features.v11.variablePointersStorageBuffer,
      [FEATURE_MEMORY_MODEL] = v12->vulkanMemoryModel,
      [FEATURE_MATRICES] = features.optional[MATRICES].present[0],
      [FEATURE_BUFFER_ADD32] = features.float_add.shaderBufferFloat32AtomicAdd,
      [FEATURE_BUFFER_ADD64] = features.float_add.shaderBufferFloat64AtomicAdd,
      [FEATURE_SHARED_ADD32] = features.float_add.shaderSharedFloat32AtomicAdd,
      [FEATURE_SHARED_ADD64] = features.float_add.shaderSharedFloat64AtomicAdd,
      [FEATURE_BUFFER_MIN_MAX32] = features.float_min_max.shaderBufferFloat32AtomicMinMax,
      [FEATURE_BUFFER_MIN_MAX64] = features.float_min_max.shaderBufferFloat64AtomicMinMax,
      [FEATURE_SHARED_MIN_MAX32] = features.float_min_max.shaderSharedFloat32AtomicMinMax,
      [FEATURE_SHARED_MIN_MAX64] = features.float_min_max.shaderSharedFloat64AtomicMinMax,
      [FEATURE_INTEGER_DOT] = features.v13.shaderIntegerDotProduct,
      [FEATURE_FMA16] = features.optional[FMA].present[0],
      [FEATURE_FMA32] = features.optional[FMA].present[1],
      [FEATURE_FMA64] = features.optional[FMA].present[2],
      [FEATURE_MAXIMAL_RECONVERGENCE] = features.optional[MAXIMAL_RECONVERGENCE].present[0],
      [FEATURE_UNIFORM_CONTROL_FLOW] = features.optional[UNIFORM_CONTROL_FLOW].present[0],
      [FEATURE_FLOAT_CONTROLS2] = features.optional[FLOAT_CONTROLS2].present[0],
  };
  memcpy(device->has, has, sizeof has);
}

static Device query_device(const Settings *settings, Features *features) {
  Device device = {.v12.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES};
  create_instance(&device, settings->validate);
  choose_device(&device, settings->device);
  vkGetPhysicalDeviceProperties2(
      device.physical,
      INFO(VkPhysicalDeviceProperties2, PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &device.v12));
  query_features(&device, features);
  record_features(&device, *features); // on a copy, so that it enables nothing
  query_size_control(&device, features);
  return device;
}

Device describe_device(const Settings *settings) { return query_device(settings, &(Features){0}); }

Device open_device(const Settings *settings, const Module *module, bool uses_sub_groups) {
  Features features = {0};
  Device device = query_device(settings, &features);
  check_features(&device, &features, module);
  check_float_atomics(&device, module, &features.float_add, &features.float_min_max);
  use_optionals(&device, &features, module, uses_sub_groups);
  device.has_addresses = features.v12.bufferDeviceAddress;
  device.queue_family = compute_queue_family(&device);
  const VkDeviceQueueCreateInfo *queue = INFO(VkDeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO,
                                              .queueFamilyIndex = device.queue_family,
                                              .queueCount = 1, .pQueuePriorities = &(float){1});
  check_vulkan(vkCreateDevice(device.physical,
                              INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, .pNext = &features.core,
                                   .queueCreateInfoCount = 1, .pQueueCreateInfos = queue,
                                   .enabledExtensionCount = features.extension_count,
                                   .ppEnabledExtensionNames = features.extensions),
                              NULL, &device.handle),
               "open the device");
  vkGetDeviceQueue(device.handle, device.queue_family, 0, &device.queue);
  return device;
}

void close_device(const Device *device) {
  vkDestroyDevice(device->handle, NULL);
  if (device->messenger)
    ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
        device->instance, "vkDestroyDebugUtilsMessengerEXT"))(device->instance, device->messenger,
                                                              NULL);
  vkDestroyInstance(device->instance, NULL);
}

VkDeviceMemory allocate_memory(const Device *device, const VkMemoryRequirements *needs,
                               VkMemoryPropertyFlags wanted) {
  VkPhysicalDeviceMemoryProperties offered;
  vkGetPhysicalDeviceMemoryProperties(device->physical, &offered);
  const VkMemoryAllocateFlagsInfo *flags =
      INFO(VkMemoryAllocateFlagsInfo, MEMORY_ALLOCATE_FLAGS_INFO,
           .flags = device->has_addresses ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0);
  for (uint32_t type = 0; type < offered.memoryTypeCount; type++) {
    VkDeviceMemory memory;
    if ((needs->memoryTypeBits >> type & 1) &&
        (offered.memoryTypes[type].propertyFlags & wanted) == wanted &&
        vkAllocateMemory(device->handle,
                         INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO, .pNext = flags,
                              .allocationSize = needs->size, .memoryTypeIndex = type),
                         NULL, &memory) == VK_SUCCESS)
      return memory;
  }
  return VK_NULL_HANDLE;
}

Buffer create_buffer(const Device *device, size_t size) {
  // A kernel may reach the last bytes through a wider unit.
  enum { WIDEST_UNIT = 16 };
  Buffer buffer = {.size = (size + WIDEST_UNIT - 1) / WIDEST_UNIT * WIDEST_UNIT};
  VkBufferUsageFlags usage =
      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
      VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      (device->has_addresses ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0);
  check_vulkan(vkCreateBuffer(device->handle,
                              INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = buffer.size,
                                   .usage = usage),
                              NULL, &buffer.handle),
               "create a buffer");
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device->handle, buffer.handle, &needs);
  const VkMemoryPropertyFlags mappable =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  buffer.memory = allocate_memory(device, &needs, mappable | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
  if (!buffer.memory)
    buffer.memory = allocate_memory(device, &needs, mappable);
  if (!buffer.memory)
    fail("the device has no room for a buffer of %zu bytes", size);
  check_vulkan(vkBindBufferMemory(device->handle, buffer.handle, buffer.memory, 0), "bind memory");
  void *mapped;
  check_vulkan(vkMapMemory(device->handle, buffer.memory, 0, VK_WHOLE_SIZE, 0, &mapped),
               "map memory");
  buffer.mapped = memset(mapped, 0, buffer.size);
  return buffer;
}

void destroy_buffer(const Device *device, const Buffer *buffer) {
  vkDestroyBuffer(device->handle, buffer->handle, NULL);
  vkFreeMemory(device->handle, buffer->memory, NULL);
}

VkDeviceAddress buffer_address(const Device *device, const Buffer *buffer) {
  if (!device->has_addresses)
    fail("%s lacks the feature bufferDeviceAddress", device->properties.deviceName);
  return vkGetBufferDeviceAddress(
      device->handle,
      INFO(VkBufferDeviceAddressInfo, BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer->handle));
}
