// The types and constants of CUDA's runtime API, for C and C++.
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__
#pragma GCC system_header

#include "vector_types.h"

#include <stddef.h>

// The errors that Sprig returns: the name after "cuda" or "hip", the number and the text.
#define __SPRIG_EACH_ERROR(__X)                                                                    \
  __X(Success, 0, "no error")                                                                      \
  __X(ErrorInvalidValue, 1, "invalid argument")                                                    \
  __X(ErrorMemoryAllocation, 2, "out of memory")                                                   \
  __X(ErrorInitializationError, 3, "initialization error")                                         \
  __X(ErrorCudartUnloading, 4, "driver shutting down")                                             \
  __X(ErrorInvalidConfiguration, 9, "invalid configuration argument")                              \
  __X(ErrorInvalidPitchValue, 12, "invalid pitch argument")                                        \
  __X(ErrorInvalidSymbol, 13, "invalid device symbol")                                             \
  __X(ErrorInvalidMemcpyDirection, 21, "invalid copy direction for memcpy")                        \
  __X(ErrorMissingConfiguration, 52, "the kernel's launch was not configured")                     \
  __X(ErrorInvalidDeviceFunction, 98, "invalid device function")                                   \
  __X(ErrorNoDevice, 100, "no Vulkan device with buffer addresses was found")                      \
  __X(ErrorInvalidDevice, 101, "invalid device ordinal")                                           \
  __X(ErrorInvalidKernelImage, 200, "device kernel image is invalid")                              \
  __X(ErrorNoKernelImageForDevice, 209, "the kernel cannot be translated for the device")          \
  __X(ErrorUnsupportedLimit, 215, "limit is not supported")                                        \
  __X(ErrorInvalidResourceHandle, 400, "invalid resource handle")                                  \
  __X(ErrorNotReady, 600, "device not ready")                                                      \
  __X(ErrorIllegalAddress, 700, "an illegal memory access was encountered")                        \
  __X(ErrorLaunchOutOfResources, 701, "too many resources requested for launch")                   \
  __X(ErrorAssert, 710, "device-side assert triggered")                                            \
  __X(ErrorLaunchFailure, 719, "unspecified launch failure")                                       \
  __X(ErrorNotSupported, 801, "operation not supported")                                           \
  __X(ErrorUnknown, 999, "unknown error")

#define __SPRIG_ERROR(__name, __number, __text) cuda##__name = __number,
typedef enum cudaError {
  __SPRIG_EACH_ERROR(__SPRIG_ERROR)
  // Programs name these too.
  cudaErrorProfilerDisabled = 5,
  cudaErrorProfilerNotInitialized = 6,
  cudaErrorProfilerAlreadyStarted = 7,
  cudaErrorProfilerAlreadyStopped = 8,
  cudaErrorInvalidHostPointer = 16,
  cudaErrorInvalidDevicePointer = 17,
  cudaErrorInvalidTexture = 18,
  cudaErrorInvalidTextureBinding = 19,
  cudaErrorInvalidChannelDescriptor = 20,
  cudaErrorAddressOfConstant = 22,
  cudaErrorTextureFetchFailed = 23,
  cudaErrorTextureNotBound = 24,
  cudaErrorSynchronizationError = 25,
  cudaErrorInvalidFilterSetting = 26,
  cudaErrorInvalidNormSetting = 27,
  cudaErrorMixedDeviceExecution = 28,
  cudaErrorNotYetImplemented = 31,
  cudaErrorMemoryValueTooLarge = 32,
  cudaErrorInsufficientDriver = 35,
  cudaErrorInvalidSurface = 37,
  cudaErrorDuplicateVariableName = 43,
  cudaErrorDuplicateTextureName = 44,
  cudaErrorDuplicateSurfaceName = 45,
  cudaErrorDevicesUnavailable = 46,
  cudaErrorIncompatibleDriverContext = 49,
  cudaErrorPriorLaunchFailure = 53,
  cudaErrorStartupFailure = 127,
  cudaErrorMapBufferObjectFailed = 205,
  cudaErrorUnmapBufferObjectFailed = 206,
  cudaErrorECCUncorrectable = 214,
  cudaErrorDeviceAlreadyInUse = 216,
  cudaErrorPeerAccessUnsupported = 217,
  cudaErrorSharedObjectSymbolNotFound = 302,
  cudaErrorSharedObjectInitFailed = 303,
  cudaErrorOperatingSystem = 304,
  cudaErrorLaunchTimeout = 702,
  cudaErrorPeerAccessAlreadyEnabled = 704,
  cudaErrorPeerAccessNotEnabled = 705,
  cudaErrorSetOnActiveProcess = 708,
  cudaErrorTooManyPeers = 711,
  cudaErrorHostMemoryAlreadyRegistered = 712,
  cudaErrorHostMemoryNotRegistered = 713,
  cudaErrorMisalignedAddress = 716,
  cudaErrorNotPermitted = 800,
  cudaErrorApiFailureBase = 10000,
} cudaError_t;

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef void (*cudaHostFn_t)(void *);
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void *);

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1
#define cudaEventDefault 0
#define cudaEventBlockingSync 1
#define cudaEventDisableTiming 2
#define cudaHostAllocDefault 0
#define cudaHostAllocPortable 1
#define cudaHostAllocMapped 2
#define cudaHostAllocWriteCombined 4
#define cudaHostRegisterDefault 0
#define cudaHostRegisterPortable 1
#define cudaHostRegisterMapped 2
#define cudaMemAttachGlobal 1
#define cudaMemAttachHost 2
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceMapHost 8

// Bit 0 says that the copy is to the device, and bit 1 that it is from it.
typedef enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
} cudaMemcpyKind;

typedef enum cudaLimit {
  cudaLimitStackSize,
  cudaLimitPrintfFifoSize,
  cudaLimitMallocHeapSize
} cudaLimit;

typedef enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess
} cudaComputeMode;

typedef enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
} cudaFuncCache;

typedef enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout
} cudaFuncAttribute;

// What Vulkan does not tell, such as a clock rate, is 0.
typedef struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
  int major, minor, warpSize, multiProcessorCount;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
  int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, regsPerBlock, regsPerMultiprocessor;
  int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize, pciBusID, pciDeviceID, pciDomainID;
  int integrated, canMapHostMemory, unifiedAddressing, managedMemory, concurrentManagedAccess;
  int pageableMemoryAccess, computeMode, deviceOverlap, asyncEngineCount, concurrentKernels;
  int cooperativeLaunch, kernelExecTimeoutEnabled, ECCEnabled, tccDriver, isMultiGpuBoard;
  int computePreemptionSupported, cooperativeMultiDeviceLaunch;
  int maxTexture1D, maxTexture2D[2], maxTexture3D[3], maxTexture1DLayered[2],
      maxTexture2DLayered[3];
  size_t texturePitchAlignment, surfaceAlignment;
  char gcnArchName[256]; // HIP's
} cudaDeviceProp;

// The name after "cudaDevAttr", the number, and the property that holds the value.
#define __SPRIG_EACH_ATTRIBUTE(__X)                                                                \
  __X(MaxThreadsPerBlock, 1, maxThreadsPerBlock)                                                   \
  __X(MaxBlockDimX, 2, maxThreadsDim[0])                                                           \
  __X(MaxBlockDimY, 3, maxThreadsDim[1])                                                           \
  __X(MaxBlockDimZ, 4, maxThreadsDim[2])                                                           \
  __X(MaxGridDimX, 5, maxGridSize[0])                                                              \
  __X(MaxGridDimY, 6, maxGridSize[1])                                                              \
  __X(MaxGridDimZ, 7, maxGridSize[2])                                                              \
  __X(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock)                                               \
  __X(TotalConstantMemory, 9, totalConstMem)                                                       \
  __X(WarpSize, 10, warpSize)                                                                      \
  __X(MaxRegistersPerBlock, 12, regsPerBlock)                                                      \
  __X(ClockRate, 13, clockRate)                                                                    \
  __X(MultiProcessorCount, 16, multiProcessorCount)                                                \
  __X(Integrated, 18, integrated)                                                                  \
  __X(CanMapHostMemory, 19, canMapHostMemory)                                                      \
  __X(ComputeMode, 20, computeMode)                                                                \
  __X(ConcurrentKernels, 31, concurrentKernels)                                                    \
  __X(MemoryClockRate, 36, memoryClockRate)                                                        \
  __X(GlobalMemoryBusWidth, 37, memoryBusWidth)                                                    \
  __X(L2CacheSize, 38, l2CacheSize)                                                                \
  __X(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor)                                \
  __X(UnifiedAddressing, 41, unifiedAddressing)                                                    \
  __X(ComputeCapabilityMajor, 75, major)                                                           \
  __X(ComputeCapabilityMinor, 76, minor)                                                           \
  __X(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor)                            \
  __X(ManagedMemory, 83, managedMemory)                                                            \
  __X(ConcurrentManagedAccess, 89, concurrentManagedAccess)                                        \
  __X(CooperativeLaunch, 95, cooperativeLaunch)                                                    \
  __X(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin)

#define __SPRIG_ATTRIBUTE(__name, __number, __property) cudaDevAttr##__name = __number,
typedef enum cudaDeviceAttr { __SPRIG_EACH_ATTRIBUTE(__SPRIG_ATTRIBUTE) } cudaDeviceAttr;

#endif
