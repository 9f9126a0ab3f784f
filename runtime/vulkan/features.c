#include "runtime/vulkan/atomics.h"
#include "runtime/vulkan/device.h"

enum { MAX_LAYERS = 64 };

static const struct {
  const char *feature, *extension;
  uint32_t structure;
  uint32_t patch; // of the first Vulkan specification that has it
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
    {"shaderFmaFloat32", "VK_KHR_shader_fma", 1000579000, 329, {"SPV_KHR_fma", 0}},
    {"cooperativeMatrix",
     "VK_KHR_cooperative_matrix",
     1000506000,
     255,
     {"SPV_KHR_cooperative_matrix", 0}},
};

static void chain(Features *features, void *part, VkStructureType type) {
  *(VkBaseOutStructure *)part = (VkBaseOutStructure){type, features->core.pNext};
  features->core.pNext = part;
}

typedef struct {
  VkExtensionProperties *extensions;
  uint32_t count;
} Offer;

static bool use_extension(const Offer *offer, Features *features, const char *name) {
  for (uint32_t i = 0; i < offer->count; i++)
    if (strcmp(offer->extensions[i].extensionName, name) == 0) {
      features->extensions[features->extension_count++] = name;
      return true;
    }
  return false;
}

// The validation layers report an error for an extension that is newer than they are.
static uint32_t newest_known_patch(const Device *device) {
  VkLayerProperties layers[MAX_LAYERS];
  uint32_t count = MAX_LAYERS;
  if (device->messenger && vkEnumerateInstanceLayerProperties(&count, layers) >= VK_SUCCESS)
    for (uint32_t i = 0; i < count; i++)
      if (strcmp(layers[i].layerName, VALIDATION_LAYER) == 0)
        return VK_API_VERSION_PATCH(layers[i].specVersion);
  return UINT32_MAX;
}

#define CHAIN(part, tag) chain(features, &features->part, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##tag)

static void chain_all(const Device *device, const Offer *offer, Features *features) {
  features->core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
  CHAIN(v11, VULKAN_1_1_FEATURES);
  CHAIN(v12, VULKAN_1_2_FEATURES);
  if (device->properties.apiVersion >= VK_API_VERSION_1_3)
    CHAIN(v13, VULKAN_1_3_FEATURES);
  use_extension(offer, features, VK_KHR_SHADER_NON_SEMANTIC_INFO_EXTENSION_NAME);
  if (use_extension(offer, features, VK_EXT_SHADER_ATOMIC_FLOAT_EXTENSION_NAME))
    CHAIN(float_add, SHADER_ATOMIC_FLOAT_FEATURES_EXT);
  if (use_extension(offer, features, VK_EXT_SHADER_ATOMIC_FLOAT_2_EXTENSION_NAME))
    CHAIN(float_min_max, SHADER_ATOMIC_FLOAT_2_FEATURES_EXT);
  if (use_extension(offer, features, VK_KHR_WORKGROUP_MEMORY_EXPLICIT_LAYOUT_EXTENSION_NAME))
    CHAIN(explicit_layout, WORKGROUP_MEMORY_EXPLICIT_LAYOUT_FEATURES_KHR);
  uint32_t newest = newest_known_patch(device);
  for (size_t i = 0; i < OPTIONAL_COUNT; i++)
    if (OPTIONAL[i].patch <= newest && use_extension(offer, features, OPTIONAL[i].extension))
      chain(features, &features->optional[i], (VkStructureType)OPTIONAL[i].structure);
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

static void record_features(Device *device) {
  const Features *features = &device->features;
  const VkPhysicalDeviceFeatures *core = &features->core.features;
  const VkPhysicalDeviceVulkan12Features *v12 = &features->v12;
  const VkPhysicalDeviceVulkan12Properties *modes = &device->v12;
  // Version 1.3 allows the capabilities for images without a format by itself.
  bool is_v13 = device->properties.apiVersion >= VK_API_VERSION_1_3;
  const bool has[FEATURE_COUNT] = {
      [FEATURE_INT8] = v12->shaderInt8,
      [FEATURE_INT16] = core->shaderInt16,
      [FEATURE_INT64] = core->shaderInt64,
      [FEATURE_FLOAT16] = v12->shaderFloat16,
      [FEATURE_FLOAT64] = core->shaderFloat64,
      [FEATURE_STORAGE8] = v12->storageBuffer8BitAccess,
      [FEATURE_STORAGE16] = features->v11.storageBuffer16BitAccess,
      [FEATURE_BUFFER_ATOMICS64] = v12->shaderBufferInt64Atomics,
      [FEATURE_SHARED_ATOMICS64] = v12->shaderSharedInt64Atomics,
      [FEATURE_DEVICE_ADDRESS] = v12->bufferDeviceAddress,
      [FEATURE_ZEROED_LOCAL] = features->v13.shaderZeroInitializeWorkgroupMemory,
      [FEATURE_SPECIAL_FLOATS16] = modes->shaderSignedZeroInfNanPreserveFloat16,
      [FEATURE_SPECIAL_FLOATS32] = modes->shaderSignedZeroInfNanPreserveFloat32,
      [FEATURE_SPECIAL_FLOATS64] = modes->shaderSignedZeroInfNanPreserveFloat64,
      [FEATURE_NEAREST16] = modes->shaderRoundingModeRTEFloat16,
      [FEATURE_NEAREST32] = modes->shaderRoundingModeRTEFloat32,
      [FEATURE_NEAREST64] = modes->shaderRoundingModeRTEFloat64,
      [FEATURE_IMAGE_READ] = is_v13 || core->shaderStorageImageReadWithoutFormat,
      [FEATURE_IMAGE_WRITE] = is_v13 || core->shaderStorageImageWriteWithoutFormat,
      [FEATURE_SUB_GROUP_TYPES] = v12->shaderSubgroupExtendedTypes,
      [FEATURE_VARIABLE_POINTERS] = features->v11.variablePointers,
      [FEATURE_VARIABLE_BUFFER_POINTERS] = features->v11.variablePointersStorageBuffer,
      [FEATURE_MEMORY_MODEL] = v12->vulkanMemoryModel,
      [FEATURE_MATRICES] = features->optional[MATRICES].present[0],
      [FEATURE_BUFFER_ADD32] = features->float_add.shaderBufferFloat32AtomicAdd,
      [FEATURE_BUFFER_ADD64] = features->float_add.shaderBufferFloat64AtomicAdd,
      [FEATURE_SHARED_ADD32] = features->float_add.shaderSharedFloat32AtomicAdd,
      [FEATURE_SHARED_ADD64] = features->float_add.shaderSharedFloat64AtomicAdd,
      [FEATURE_BUFFER_MIN_MAX32] = features->float_min_max.shaderBufferFloat32AtomicMinMax,
      [FEATURE_BUFFER_MIN_MAX64] = features->float_min_max.shaderBufferFloat64AtomicMinMax,
      [FEATURE_SHARED_MIN_MAX32] = features->float_min_max.shaderSharedFloat32AtomicMinMax,
      [FEATURE_SHARED_MIN_MAX64] = features->float_min_max.shaderSharedFloat64AtomicMinMax,
      [FEATURE_INTEGER_DOT] = features->v13.shaderIntegerDotProduct,
      [FEATURE_FMA16] = features->optional[FMA].present[0],
      [FEATURE_FMA32] = features->optional[FMA].present[1],
      [FEATURE_FMA64] = features->optional[FMA].present[2],
      [FEATURE_MAXIMAL_RECONVERGENCE] = features->optional[MAXIMAL_RECONVERGENCE].present[0],
      [FEATURE_UNIFORM_CONTROL_FLOW] = features->optional[UNIFORM_CONTROL_FLOW].present[0],
      [FEATURE_FLOAT_CONTROLS2] = features->optional[FLOAT_CONTROLS2].present[0],
  };
  memcpy(device->has, has, sizeof has);
}

static Error list_extensions(Device *device, Offer *offer) {
  static const char ACTION[] = "list the device's extensions";
  TRY(check_vulkan(
      device, vkEnumerateDeviceExtensionProperties(device->physical, NULL, &offer->count, NULL),
      ACTION));
  TRY(ALLOCATE(offer->extensions, offer->count));
  return check_vulkan(device,
                      vkEnumerateDeviceExtensionProperties(device->physical, NULL, &offer->count,
                                                           offer->extensions),
                      ACTION);
}

Error query_features(Device *device) {
  Features *features = &device->features;
  Offer offer = {0};
  Error error = list_extensions(device, &offer);
  if (!error)
    chain_all(device, &offer, features);
  free(offer.extensions);
  TRY(error);
  vkGetPhysicalDeviceFeatures2(device->physical, &features->core);
  // Robust access would slow a kernel down and hide its faults.
  features->core.features.robustBufferAccess = VK_FALSE;
  features->v13.robustImageAccess = VK_FALSE;
  features->optional[MATRICES].present[1] = VK_FALSE;
  record_features(device);
  query_size_control(device, features);
  return NULL;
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

Error lacks_feature(const Device *device, const Code *code, const char *feature) {
  return UNSUPPORTED("%s needs the feature %s, which %s lacks", code->name, feature,
                     device->properties.deviceName);
}

static bool has_optional(const Device *device, size_t which) {
  return device->features.optional[which].present[which == FMA]; // its first is for half
}

Error check_features(const Device *device, const Code *code) {
  each_spirv_op(at, &code->spirv, SpvOpCapability)
    for (size_t i = 0; i < COUNT_OF(NEEDED_FEATURES); i++) {
      const void *present = (const char *)&device->features + NEEDED_FEATURES[i].offset;
      if (at.operands[0] == NEEDED_FEATURES[i].capability && !*(const VkBool32 *)present)
        return lacks_feature(device, code, NEEDED_FEATURES[i].name);
    }
  for (size_t i = 0; i < OPTIONAL_COUNT; i++)
    if (!has_optional(device, i) && has_extension(code, OPTIONAL[i].spirv.extension))
      return lacks_feature(device, code, OPTIONAL[i].feature);
  return check_float_atomics(device, code);
}

ExtensionMode reconvergence_for(const Device *device, const Code *code) {
  ExtensionMode best = {0};
  for (size_t i = UNIFORM_CONTROL_FLOW + 1; i--;) {
    if (has_extension(code, OPTIONAL[i].spirv.extension))
      return (ExtensionMode){0};
    if (has_optional(device, i))
      best = OPTIONAL[i].spirv;
  }
  return best;
}
