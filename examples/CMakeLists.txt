# A project that uses an installed Sprig. docs/installing.md says how to build it.
cmake_minimum_required(VERSION 3.25)
project(SprigExamples C)

find_package(Sprig REQUIRED)

sprig_add_kernels(kernels SOURCES saxpy.cl OPTIONS --target=vulkan)

add_executable(jit jit.c)
target_link_libraries(jit PRIVATE Sprig::library)

add_executable(launch launch.c)
target_link_libraries(launch PRIVATE Sprig::runtime)
