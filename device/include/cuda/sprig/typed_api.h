// The C++ overloads of the runtime API, which take typed pointers, variables and kernels.
#pragma GCC system_header

template <class __T> cudaError_t cudaMalloc(__T **__p, size_t __size) {
  return cudaMalloc((void **)__p, __size);
}
template <class __T> cudaError_t cudaMallocAsync(__T **__p, size_t __size, cudaStream_t __stream) {
  return cudaMallocAsync((void **)__p, __size, __stream);
}
template <class __T>
cudaError_t cudaMallocPitch(__T **__p, size_t *__pitch, size_t __width, size_t __height) {
  return cudaMallocPitch((void **)__p, __pitch, __width, __height);
}
template <class __T>
cudaError_t cudaMallocManaged(__T **__p, size_t __size, unsigned __flags = cudaMemAttachGlobal) {
  return cudaMallocManaged((void **)__p, __size, __flags);
}
template <class __T> cudaError_t cudaMallocHost(__T **__p, size_t __size, unsigned __flags = 0) {
  return cudaHostAlloc((void **)__p, __size, __flags);
}
template <class __T> cudaError_t cudaHostAlloc(__T **__p, size_t __size, unsigned __flags) {
  return cudaHostAlloc((void **)__p, __size, __flags);
}
template <class __T>
cudaError_t cudaHostGetDevicePointer(__T **__p, void *__host, unsigned __flags) {
  return cudaHostGetDevicePointer((void **)__p, __host, __flags);
}
inline cudaError_t cudaEventCreate(cudaEvent_t *__event, unsigned __flags) {
  return cudaEventCreateWithFlags(__event, __flags);
}

// A variable is known by the address of its stand-in on the host.
#define __SPRIG_SYMBOL(__variable) ((const void *)__builtin_addressof(__variable))

template <class __T> cudaError_t cudaGetSymbolAddress(void **__p, const __T &__symbol) {
  return cudaGetSymbolAddress(__p, __SPRIG_SYMBOL(__symbol));
}
template <class __T> cudaError_t cudaGetSymbolSize(size_t *__size, const __T &__symbol) {
  return cudaGetSymbolSize(__size, __SPRIG_SYMBOL(__symbol));
}
template <class __T>
cudaError_t cudaMemcpyToSymbol(const __T &__symbol, const void *__from, size_t __size,
                               size_t __offset = 0,
                               cudaMemcpyKind __kind = cudaMemcpyHostToDevice) {
  return cudaMemcpyToSymbol(__SPRIG_SYMBOL(__symbol), __from, __size, __offset, __kind);
}
template <class __T>
cudaError_t
cudaMemcpyToSymbolAsync(const __T &__symbol, const void *__from, size_t __size, size_t __offset = 0,
                        cudaMemcpyKind __kind = cudaMemcpyHostToDevice, cudaStream_t __stream = 0) {
  return cudaMemcpyToSymbolAsync(__SPRIG_SYMBOL(__symbol), __from, __size, __offset, __kind,
                                 __stream);
}
template <class __T>
cudaError_t cudaMemcpyFromSymbol(void *__to, const __T &__symbol, size_t __size,
                                 size_t __offset = 0,
                                 cudaMemcpyKind __kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpyFromSymbol(__to, __SPRIG_SYMBOL(__symbol), __size, __offset, __kind);
}
template <class __T>
cudaError_t cudaMemcpyFromSymbolAsync(void *__to, const __T &__symbol, size_t __size,
                                      size_t __offset = 0,
                                      cudaMemcpyKind __kind = cudaMemcpyDeviceToHost,
                                      cudaStream_t __stream = 0) {
  return cudaMemcpyFromSymbolAsync(__to, __SPRIG_SYMBOL(__symbol), __size, __offset, __kind,
                                   __stream);
}

template <class __T>
cudaError_t cudaLaunchKernel(__T *__kernel, dim3 __grid, dim3 __block, void **__arguments,
                             size_t __shared = 0, cudaStream_t __stream = 0) {
  return cudaLaunchKernel((const void *)__kernel, __grid, __block, __arguments, __shared, __stream);
}
template <class __T> cudaError_t cudaFuncSetCacheConfig(__T *__kernel, cudaFuncCache __choice) {
  return cudaFuncSetCacheConfig((const void *)__kernel, __choice);
}
template <class __T>
cudaError_t cudaFuncSetAttribute(__T *__kernel, cudaFuncAttribute __which, int __value) {
  return cudaFuncSetAttribute((const void *)__kernel, __which, __value);
}
template <class __T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *__blocks, __T *__kernel,
                                                          int __threads, size_t __shared) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(__blocks, (const void *)__kernel, __threads,
                                                       __shared);
}

// Vulkan does not tell a kernel's use of registers. Blocks of 256 threads suit most GPUs.
template <class __T, class __F>
cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *__grid, int *__block, __T *__kernel,
                                                           __F __shared_for, int __limit = 0) {
  cudaDeviceProp __device;
  if (cudaError_t __error = cudaGetDeviceProperties(&__device, 0))
    return __error;
  *__block = __device.maxThreadsPerBlock < 256 ? __device.maxThreadsPerBlock : 256;
  *__block = __limit > 0 && __limit < *__block ? __limit : *__block;
  while (*__block > 1 && (size_t)__shared_for(*__block) > __device.sharedMemPerBlock)
    *__block /= 2;
  cudaError_t __error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(__grid, __kernel, *__block,
                                                                      __shared_for(*__block));
  *__grid = __error ? 0 : *__grid * __device.multiProcessorCount;
  return __error;
}
template <class __T>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *__grid, int *__block, __T *__kernel,
                                               size_t __shared = 0, int __limit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      __grid, __block, __kernel, [=](int) { return __shared; }, __limit);
}
