// The features and extensions of a Vulkan device. All that a kernel may need are enabled, since the
// device is opened before its modules are known.
#pragma once

#include "runtime/code.h"
#include "spirv/features.h"

#include <vulkan/vulkan.h>

typedef struct Device Device;

enum { MAX_EXTENSIONS = 16 };

// The form of every structure of up to three features, those that older headers lack included.
typedef struct {
  VkStructureType type;
  void *next;
  VkBool32 present[3];
} FewFeatures;

// The extensions whose features are FewFeatures.
enum {
  MAXIMAL_RECONVERGENCE,
  UNIFORM_CONTROL_FLOW,
  FLOAT_CONTROLS2,
  FMA,
  MATRICES,
  OPTIONAL_COUNT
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

// Fills the device's `features`, `has` and `sub_groups`.
Error query_features(Device *device);

// Fails, naming the feature, unless the device has all that the module needs.
Error check_features(const Device *device, const Code *code);
Error lacks_feature(const Device *device, const Code *code, const char *feature);

// The mode that makes sub-groups meet again, if the device has one and the module has none.
ExtensionMode reconvergence_for(const Device *device, const Code *code);
