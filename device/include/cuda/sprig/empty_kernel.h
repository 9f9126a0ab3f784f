// A Vulkan module needs a kernel, and a file of a program may have none. sprig-cc adds this one.
extern "C" __global__ void __sprig_empty_kernel() {}
