// The runtime API, in a whole program.
// REQUIRES: vulkan
// UNSUPPORTED: sanitized
// The validation layers bring a newer libstdc++ than the system's.
// RUN: %sprig-cc -static-libstdc++ %s -o %t && env SPRIG_VALIDATE=1 %t 2>&1 | FileCheck %s
#define IS(value, call) ((call) == (value) ? (void)0 : (printf("line %d\n", __LINE__), exit(1)))
#define OK(call) IS(cudaSuccess, call)

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int counter = 5, unused[2] = {7, 8};
namespace {
__device__ float hidden;
}

struct View {
  char tag;
  int *data;
  double scale;
};

__global__ void weigh(View view, int *next, bool is_counted, short bias) {
  int t = threadIdx.x;
  next[t] = view.data[t] * weights[t] * view.scale + view.tag + bias + hidden;
  if (is_counted)
    atomicAdd(&counter, 1);
}

template <class F> __global__ void each(F function) {
  function(blockIdx.y * blockDim.x + threadIdx.x);
}

static __global__ void reverse(int *data, int *none) {
  extern __shared__ int tile[];
  tile[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x] + (none != nullptr);
}

__global__ void check(int *data) {
  if (!threadIdx.x)
    printf("kernel says %d\n", data[0]);
  assert(threadIdx.x != 2);
}

static void show(const char *name, const int *device, int count) {
  int values[8];
  OK(cudaMemcpy(values, device, count * sizeof(int), cudaMemcpyDefault));
  printf("%s:", name);
  for (int i = 0; i < count; i++)
    printf(" %d", values[i]);
  puts("");
}

static void use_kernels(int *data) {
  each<<<dim3(1, 2), 4>>>([=] __device__(int i) { data[i] = i; });
  int ten = 10;
  float one = 1;
  OK(cudaMemcpyToSymbol(weights, &ten, sizeof ten, sizeof(int)));
  OK(cudaMemcpyToSymbol(hidden, &one, sizeof one));
  weigh<<<1, 4>>>({1, data + 1, 2}, data + 8, true, -3);
  show("weighed", data + 8, 4);
  // CHECK: weighed: 1 39 17 31
  reverse<<<1, 3, 3 * sizeof(int)>>>(data + 1, nullptr);
  show("reversed", data, 5);
  // CHECK-NEXT: reversed: 0 3 2 1 4
  OK(cudaMemcpyFromSymbol(&ten, counter, sizeof ten));
  IS(9, ten);
  int *address;
  OK(cudaGetSymbolAddress((void **)&address, unused));
  reverse<<<1, 2, 8>>>(address, nullptr);
  show("unused", address, 2);
  // CHECK-NEXT: unused: 8 7
}

static void use_streams(int *data) {
  int *pinned, *grid;
  size_t pitch;
  cudaStream_t stream;
  cudaEvent_t start, end;
  float time = -1;
  OK(cudaMallocHost(&pinned, 6 * sizeof(int)));
  OK(cudaMallocPitch(&grid, &pitch, 3 * sizeof(int), 2));
  OK(cudaStreamCreate(&stream));
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&end));
  IS(cudaErrorInvalidResourceHandle, cudaEventElapsedTime(&time, start, end));
  OK(cudaEventRecord(start, stream));
  each<<<1, 6, 0, stream>>>([=] __device__(int i) { data[i] = i + 1; });
  OK(cudaMemcpyAsync(pinned, data, 24, cudaMemcpyDeviceToHost, stream));
  reverse<<<1, 5, 20, stream>>>(pinned + 1, nullptr);
  OK(cudaMemcpy2DAsync(grid, pitch, pinned, 12, 12, 2, cudaMemcpyHostToDevice, stream));
  OK(cudaMemset2D(grid + 1, pitch, 0xff, 4, 2));
  OK(cudaEventRecord(end, stream));
  OK(cudaEventSynchronize(end));
  OK(cudaEventElapsedTime(&time, start, end));
  IS(true, time >= 0 && pinned[1] == 6);
  OK(cudaMemcpy2D(pinned, 12, grid, pitch, 12, 2, cudaMemcpyDeviceToHost));
  show("rows", pinned, 6);
  // CHECK-NEXT: rows: 1 -1 5 4 -1 2
  OK(cudaFreeHost(pinned));
  OK(cudaEventDestroy(start));
  OK(cudaStreamDestroy(stream));
}

static void make_mistakes(int *data) {
  int host[32], *pointer;
  IS(cudaErrorInvalidValue, cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost));
  IS(cudaErrorInvalidValue, cudaMemcpy(host, host + 1, 4, cudaMemcpyHostToDevice));
  IS(cudaErrorInvalidValue, cudaMemset(data + 15, 0, 5));
  IS(cudaErrorInvalidValue, cudaFree(data + 1));
  IS(cudaErrorInvalidValue, cudaMemcpyToSymbol(weights, host, 8, 12));
  IS(cudaErrorInvalidSymbol, cudaMemcpyToSymbol("weights", host, 4));
  IS(cudaErrorMemoryAllocation, cudaMalloc(&pointer, 1ul << 60));
  IS(cudaErrorInvalidDevice, cudaSetDevice(1));
  IS(cudaErrorNotSupported, cudaMallocManaged(&pointer, 4));
  // CHECK-NEXT: cudaMallocManaged is not supported
  reverse<<<1, 2048>>>(data, nullptr);
  IS(cudaErrorInvalidConfiguration, cudaGetLastError());
  OK(cudaGetLastError());
}

int main() {
  setbuf(stdout, nullptr);
  int *data, count;
  OK(cudaMalloc(&data, 16 * sizeof(int)));
  use_kernels(data);
  use_streams(data);
  make_mistakes(data);

  check<<<1, 4>>>(data);
  IS(cudaErrorAssert, cudaDeviceSynchronize());
  IS(cudaErrorAssert, cudaMalloc(&data, 4));
  printf("host says %s\n", cudaGetErrorString(cudaGetLastError()));
  // CHECK-DAG: kernel says 1
  // CHECK-DAG: host says {{.*}}api.cu:{{[0-9]+}}: {{.*}}check{{.*}}(2, 0, 0): assertion failed: threadIdx.x != 2
  OK(cudaDeviceReset());
  OK(cudaMemcpyFromSymbol(&count, counter, sizeof count));
  printf("after the reset: %d\n", count);
  // CHECK: after the reset: 5
}
