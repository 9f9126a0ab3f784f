// Adds up an array, first within each warp and then with one atomic for each.
#include <cstdio>
#include <numeric>
#include <vector>

extern "C" __global__ void sum(int *total, const int *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int value = i < count ? values[i] : 0;
  for (int step = warpSize / 2; step; step /= 2)
    value += __shfl_down_sync(0xffffffff, value, step);
  if (threadIdx.x % warpSize == 0)
    atomicAdd(total, value);
}

int main() {
  std::vector<int> values(1000);
  std::iota(values.begin(), values.end(), 0);

  int *device_values, *device_total, total;
  cudaMalloc(&device_values, values.size() * sizeof(int));
  cudaMalloc(&device_total, sizeof(int));
  cudaMemcpy(device_values, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
  cudaMemset(device_total, 0, sizeof(int));
  sum<<<(values.size() + 127) / 128, 128>>>(device_total, device_values, values.size());
  cudaMemcpy(&total, device_total, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(device_values);
  cudaFree(device_total);

  if (cudaError_t error = cudaGetLastError()) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  std::printf("sum = %d\n", total);
}
