# sprig-run, a host program that launches kernels. It depends on neither LLVM nor the translator.
find_package(OpenCL REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(sprig-run images.c main.c module.c opencl.c printf.c reflection.c request.c support.c
  values.c vulkan_arguments.c vulkan_device.c vulkan_images.c vulkan_launch.c vulkan_limits.c)
target_link_libraries(sprig-run PRIVATE OpenCL::OpenCL Vulkan::Vulkan m)
target_include_directories(sprig-run SYSTEM PRIVATE ${SPIRV_HEADERS_DIR})
target_compile_definitions(sprig-run PRIVATE _GNU_SOURCE CL_TARGET_OPENCL_VERSION=300)
install(TARGETS sprig-run)
