// usage: pipe_host MODULE.spv KERNEL...
// Runs each kernel(out, [pipe]) as four work-items, with a default queue on the device, and prints
// the eight ints of out. The kernels share the buffer and the pipe.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>

enum { WORDS = 8, LARGEST_MODULE = 1 << 20 };

static cl_program build(cl_context context, cl_device_id device, const char *path) {
  static char binary[LARGEST_MODULE];
  FILE *file = fopen(path, "rb");
  if (!file)
    return NULL;
  size_t size = fread(binary, 1, sizeof binary, file);
  fclose(file);
  cl_program program = clCreateProgramWithIL(context, binary, size, NULL);
  return clBuildProgram(program, 1, &device, "-cl-std=CL2.0", NULL, NULL) ? NULL : program;
}

int main(int argc, char **argv) {
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  const cl_queue_properties on_device[] = {
      CL_QUEUE_PROPERTIES,
      CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
  clCreateCommandQueueWithProperties(context, device, on_device, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
  cl_program program = build(context, device, argv[1]);

  int words[WORDS] = {0};
  cl_mem out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof words, words, NULL);
  cl_mem pipe = clCreatePipe(context, 0, sizeof(int), WORDS, NULL, NULL);
  for (int i = 2; i < argc; i++) {
    cl_kernel kernel = clCreateKernel(program, argv[i], NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), (void *)&out);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), (void *)&pipe);
    const size_t size = 4;
    if (clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &size, 0, NULL, NULL) ||
        clFinish(queue))
      return 1;
  }
  if (clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof words, words, 0, NULL, NULL))
    return 1;
  for (int i = 0; i < WORDS; i++)
    printf("%d%c", words[i], i + 1 < WORDS ? ' ' : '\n');
}
