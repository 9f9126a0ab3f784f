# The launch library. It depends on neither LLVM nor the translator, and is not installed.
find_package(OpenCL REQUIRED)
find_package(Vulkan REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sprig-runtime STATIC ${sources} ../spirv/grammar.c ../spirv/reader.c
            ../spirv/reflection.c $<TARGET_OBJECTS:sprig-grammar>)
target_include_directories(sprig-runtime PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sprig-runtime SYSTEM PUBLIC ${SPIRV_HEADERS_DIR})
target_compile_definitions(sprig-runtime PUBLIC _GNU_SOURCE CL_TARGET_OPENCL_VERSION=300)
target_link_libraries(sprig-runtime PUBLIC OpenCL::OpenCL Vulkan::Vulkan m)
