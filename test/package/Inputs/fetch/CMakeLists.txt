# A user's project, which builds Sprig as a part of itself.
cmake_minimum_required(VERSION 3.25)
project(Consumer C)

include(FetchContent)
FetchContent_Declare(Sprig GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(Sprig)

sprig_add_kernels(kernels SOURCES ${sprig_SOURCE_DIR}/examples/saxpy.cl OPTIONS --target=vulkan)

add_executable(library ../library.c)
target_include_directories(library PRIVATE $<TARGET_PROPERTY:sprig-core,INTERFACE_SYSTEM_INCLUDE_DIRECTORIES>)
target_link_libraries(library PRIVATE Sprig::library llvm-shared)
