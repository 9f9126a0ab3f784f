// The optional features of a Vulkan device, by the names that Vulkan gives them.
#pragma once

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
  X(FMA16, shaderFmaFloat16, Max)                                                                  \
  X(FMA32, shaderFmaFloat32, Max)                                                                  \
  X(FMA64, shaderFmaFloat64, Max)                                                                  \
  X(MAXIMAL_RECONVERGENCE, shaderMaximalReconvergence, Max)                                        \
  X(UNIFORM_CONTROL_FLOW, shaderSubgroupUniformControlFlow, Max)                                   \
  X(FLOAT_CONTROLS2, shaderFloatControls2, Max)

#define FEATURE_ENUMERATOR(ours, vulkan, capability) FEATURE_##ours,
typedef enum Feature { DEVICE_FEATURES(FEATURE_ENUMERATOR) FEATURE_COUNT } Feature;

// Many devices lack these, and Sprig can do without them, so it uses one only under --has.
enum {
  FEATURES_ON_REQUEST = 1 << FEATURE_MAXIMAL_RECONVERGENCE | 1 << FEATURE_UNIFORM_CONTROL_FLOW |
                        1 << FEATURE_FLOAT_CONTROLS2 | 1 << FEATURE_FMA16 | 1 << FEATURE_FMA32 |
                        1 << FEATURE_FMA64
};

// "a|b|c", in the order of Feature.
#define FEATURE_CHOICE(ours, vulkan, capability) "|" #vulkan
#define FEATURE_CHOICES (&DEVICE_FEATURES(FEATURE_CHOICE)[1])

static inline const char *feature_name(Feature feature) {
#define FEATURE_NAME(ours, vulkan, capability) #vulkan,
  static const char *const names[] = {DEVICE_FEATURES(FEATURE_NAME)};
  return names[feature];
}
