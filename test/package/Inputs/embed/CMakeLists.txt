# A user's project, which builds a kernel into its program.
cmake_minimum_required(VERSION 3.25)
project(Embed C)

find_package(Sprig 0.1 REQUIRED)
sprig_add_kernels(kernels SOURCES my-kernel.cl OPTIONS --target=vulkan OUTPUT_DIRECTORY made EMBED)

file(CONFIGURE OUTPUT dump.c CONTENT [[
#include "my-kernel.h"
#include <stdio.h>
int main(void) { return fwrite(my_kernel_spv, sizeof my_kernel_spv, 1, stdout) != 1; }
]])
add_executable(dump dump.c)
target_link_libraries(dump PRIVATE kernels)
