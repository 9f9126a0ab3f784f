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

function(add_probes name real stored)
  add_custom_command(OUTPUT ${name}.h DEPENDS sprig probes.cl VERBATIM
                     COMMAND sprig --target=vulkan --vulkan-version=1.2 --fused-fma
                             --ieee-divide-sqrt --c-array=${name} -DREAL=${real} -DSTORED=${stored}
                             ${CMAKE_CURRENT_SOURCE_DIR}/probes.cl -o ${name}.h)
  target_sources(sprig-runtime PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.h)
endfunction()
add_probes(probes16 half float)
add_probes(probes32 float float)
add_probes(probes64 double double)
target_include_directories(sprig-runtime PRIVATE ${PROJECT_BINARY_DIR})
