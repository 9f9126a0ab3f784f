// The optional features of a Vulkan device, by the names that Vulkan gives them.
#pragma once

#include <stdint.h>

// X(our name, Vulkan's name, the SPIR-V capability that needs it). From the Vulkan specification's
// appendix "Vulkan Environment for SPIR-V", table "List of SPIR-V Capabilities".
#define DEVICE_FEATURES(X)                                                                         \
  X(INT8, shaderInt8, Int8)                                                                        \
  X(INT16, shaderInt16, Int16)                                                                     \
  X(INT64, shaderInt64, Int64)                                                                     \
  X(FLOAT16, shaderFloat16, Float16)                                                               \
  X(FLOAT64, shaderFloat64, Float64)                                                               \
  X(STORAGE8, storageBuffer8BitAccess, StorageBuffer8BitAccess)                                    \
  X(STORAGE16, storageBuffer16BitAccess, StorageBuffer16BitAccess)                                 \
  X(BUFFER_ATOMICS64, shaderBufferInt64Atomics, Max)                                               \
  X(SHARED_ATOMICS64, shaderSharedInt64Atomics, Max)                                               \
  X(DEVICE_ADDRESS, bufferDeviceAddress, PhysicalStorageBufferAddresses)                           \
  X(ZEROED_LOCAL, shaderZeroInitializeWorkgroupMemory, Max)                                        \
  X(SPECIAL_FLOATS16, shaderSignedZeroInfNanPreserveFloat16, Max)                                  \
  X(SPECIAL_FLOATS32, shaderSignedZeroInfNanPreserveFloat32, Max)                                  \
  X(SPECIAL_FLOATS64, shaderSignedZeroInfNanPreserveFloat64, Max)                                  \
  X(NEAREST16, shaderRoundingModeRTEFloat16, Max)                                                  \
  X(NEAREST32, shaderRoundingModeRTEFloat32, Max)                                                  \
  X(NEAREST64, shaderRoundingModeRTEFloat64, Max)                                                  \
  X(IMAGE_READ, shaderStorageImageReadWithoutFormat, StorageImageReadWithoutFormat)                \
  X(IMAGE_WRITE, shaderStorageImageWriteWithoutFormat, StorageImageWriteWithoutFormat)             \
  X(SUB_GROUP_TYPES, shaderSubgroupExtendedTypes, Max)                                             \
  X(VARIABLE_POINTERS, variablePointers, VariablePointers)                                         \
  X(VARIABLE_BUFFER_POINTERS, variablePointersStorageBuffer, VariablePointersStorageBuffer)        \
  X(MEMORY_MODEL, vulkanMemoryModel, VulkanMemoryModel)                                            \
  X(MATRICES, cooperativeMatrix, Max)                                                              \
  X(BUFFER_ADD32, shaderBufferFloat32AtomicAdd, Max)                                               \
  X(BUFFER_ADD64, shaderBufferFloat64AtomicAdd, Max)                                               \
  X(SHARED_ADD32, shaderSharedFloat32AtomicAdd, Max)                                               \
  X(SHARED_ADD64, shaderSharedFloat64AtomicAdd, Max)                                               \
  X(BUFFER_MIN_MAX32, shaderBufferFloat32AtomicMinMax, Max)                                        \
  X(BUFFER_MIN_MAX64, shaderBufferFloat64AtomicMinMax, Max)                                        \
  X(SHARED_MIN_MAX32, shaderSharedFloat32AtomicMinMax, Max)                                        \
  X(SHARED_MIN_MAX64, shaderSharedFloat64AtomicMinMax, Max)                                        \
  X(INTEGER_DOT, shaderIntegerDotProduct, Max)                                                     \
  X(FMA16, shaderFmaFloat16, Max)                                                                  \
  X(FMA32, shaderFmaFloat32, Max)                                                                  \
  X(FMA64, shaderFmaFloat64, Max)                                                                  \
  X(MAXIMAL_RECONVERGENCE, shaderMaximalReconvergence, Max)                                        \
  X(UNIFORM_CONTROL_FLOW, shaderSubgroupUniformControlFlow, Max)                                   \
  X(FLOAT_CONTROLS2, shaderFloatControls2, Max)

#define FEATURE_ENUMERATOR(ours, vulkan, capability) FEATURE_##ours,
typedef enum Feature { DEVICE_FEATURES(FEATURE_ENUMERATOR) FEATURE_COUNT } Feature;

typedef uint64_t FeatureSet;
#define FEATURE_BIT(feature) ((FeatureSet)1 << (feature))

// Many devices lack those from here on, and Sprig can do without them, so it uses one only under
// --has.
#define FEATURES_ON_REQUEST (FEATURE_BIT(FEATURE_COUNT) - FEATURE_BIT(FEATURE_BUFFER_ADD32))

// "a|b|c", in the order of Feature.
#define FEATURE_CHOICE(ours, vulkan, capability) "|" #vulkan
#define FEATURE_CHOICES (&DEVICE_FEATURES(FEATURE_CHOICE)[1])

static inline const char *feature_name(Feature feature) {
#define FEATURE_NAME(ours, vulkan, capability) #vulkan,
  static const char *const names[] = {DEVICE_FEATURES(FEATURE_NAME)};
  return names[feature];
}
