# sprig-run, a host program that launches kernels. It depends on neither LLVM nor the translator.
find_package(OpenCL REQUIRED)
find_package(Vulkan REQUIRED)

file(GLOB runtime_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.c)
add_executable(sprig-run main.c request.c ${runtime_sources} ${PROJECT_SOURCE_DIR}/spirv/grammar.c
  ${PROJECT_SOURCE_DIR}/spirv/reader.c ${PROJECT_SOURCE_DIR}/spirv/reflection.c $<TARGET_OBJECTS:sprig-grammar>)
target_include_directories(sprig-run PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(sprig-run PRIVATE OpenCL::OpenCL Vulkan::Vulkan m)
target_include_directories(sprig-run SYSTEM PRIVATE ${SPIRV_HEADERS_DIR})
target_compile_definitions(sprig-run PRIVATE _GNU_SOURCE CL_TARGET_OPENCL_VERSION=300)
install(TARGETS sprig-run)
