# The programs that the tests need, and build/bin/sprig-lit, which runs the tests that it is given.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/bin)

# NAME_test.c is a program that passes by exiting with 0. harness/lit_format.py runs it.
file(GLOB_RECURSE c_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.c)
foreach(source IN LISTS c_tests)
  cmake_path(REMOVE_EXTENSION source OUTPUT_VARIABLE name)
  string(REPLACE / - name ${name})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE sprig-core llvm-shared)
  target_compile_options(${name} PRIVATE -UNDEBUG)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
endforeach()

# Loaded into lli, where it stands in for an OpenCL device.
add_library(native-device MODULE harness/native_device.c)
set_target_properties(native-device PROPERTIES C_VISIBILITY_PRESET default)

# Preloaded into piglit's tester.
add_library(via-spirv MODULE harness/via_spirv.c)
target_link_libraries(via-spirv PRIVATE OpenCL ${CMAKE_DL_LIBS})
set_target_properties(via-spirv PROPERTIES C_VISIBILITY_PRESET default)

# Their hosts have no sanitizer's runtime.
target_compile_options(native-device PRIVATE -fno-sanitize=all)
target_compile_options(via-spirv PRIVATE -fno-sanitize=all)
set_target_properties(native-device via-spirv PROPERTIES
  LINK_OPTIONS ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/lib)

# The least that reading a module costs, linked like the command line. `./dev bench` builds it.
add_executable(read-floor EXCLUDE_FROM_ALL bench/read_floor.c)
target_include_directories(read-floor SYSTEM PRIVATE ${LLVM_INCLUDE_DIR})
target_link_libraries(read-floor PRIVATE llvm-static)
target_link_options(read-floor PRIVATE $<TARGET_PROPERTY:sprig,LINK_OPTIONS>)
set_target_properties(read-floor PROPERTIES LINKER_LANGUAGE CXX)

add_executable(usage harness/usage.c)
add_executable(in-process EXCLUDE_FROM_ALL bench/in_process.c)
target_include_directories(in-process SYSTEM PRIVATE ${LLVM_INCLUDE_DIR})
target_link_libraries(in-process PRIVATE Sprig::library llvm-shared)

add_executable(gpu-stats EXCLUDE_FROM_ALL bench/gpu_stats.c)
target_include_directories(gpu-stats SYSTEM PRIVATE ${SPIRV_HEADERS_DIR})
target_link_libraries(gpu-stats PRIVATE vulkan)

add_executable(cpu-timed-run bench/cpu_clock.c $<TARGET_PROPERTY:sprig-run,SOURCES>)
target_link_libraries(cpu-timed-run PRIVATE sprig-runtime)
target_link_options(cpu-timed-run PRIVATE -Wl,--wrap=seconds_now)

# FileCheck for `./dev kit`, linked like the command line.
add_executable(file-check kit/file_check.cpp)
llvm_config(file_check_libraries --link-static --libfiles filecheck)
target_include_directories(file-check SYSTEM PRIVATE ${LLVM_INCLUDE_DIR})
target_link_libraries(file-check PRIVATE ${file_check_libraries} llvm-static)
target_link_options(file-check PRIVATE $<TARGET_PROPERTY:sprig,LINK_OPTIONS>)

add_executable(mutate EXCLUDE_FROM_ALL fuzz/mutate.cpp)
target_include_directories(mutate SYSTEM PRIVATE ${LLVM_INCLUDE_DIR})
target_link_libraries(mutate PRIVATE llvm-shared)

# How the harness finds LLVM's tools, inside lit and outside it.
file(CREATE_LINK ${LLVM_TOOLS_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/llvm-tools SYMBOLIC)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/llvm-major ${SPRIG_LLVM_MAJOR})
# Debian's older packages have lit only among LLVM's sources.
find_program(SPRIG_LIT NAMES lit lit.py NAMES_PER_DIR
             HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_TOOLS_BINARY_DIR}/../build/utils/lit)
configure_file(lit.in ${PROJECT_BINARY_DIR}/bin/sprig-lit @ONLY)

# Users of libsprig, which see only its header.
add_executable(library package/Inputs/library.c)
target_include_directories(library SYSTEM PRIVATE ${LLVM_INCLUDE_DIR})
target_link_libraries(library PRIVATE Sprig::library llvm-shared)
target_compile_options(library PRIVATE -UNDEBUG)
add_executable(jit ../examples/jit.c)
target_link_libraries(jit PRIVATE Sprig::library)
add_executable(llvm-spirv-lib-user package/Inputs/llvm_spirv_lib.cpp)
add_dependencies(llvm-spirv-lib-user llvm-spirv-lib)
target_include_directories(llvm-spirv-lib-user PRIVATE ${face}/include ${face_headers})
target_include_directories(llvm-spirv-lib-user SYSTEM PRIVATE ${LLVM_INCLUDE_DIR})
target_link_libraries(llvm-spirv-lib-user PRIVATE Sprig::library llvm-shared)
target_compile_options(llvm-spirv-lib-user PRIVATE -O0 -UNDEBUG)

if(SPRIG_SANITIZE MATCHES address)
  target_sources(sprig-run PRIVATE harness/keep_loaded.c)
  # The shared one brings in the system's libstdc++, which is too old for conda-forge's layers.
  target_link_options(sprig-run PRIVATE $<$<C_COMPILER_ID:GNU>:-static-libubsan>)
  # The sanitizer's runtime must be loaded before the plugin's host.
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/hosts)
  foreach(host opt llc clang)
    foreach(name ${host} ${host}-${SPRIG_LLVM_MAJOR})
      file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/harness/sanitized-host
           ${CMAKE_CURRENT_BINARY_DIR}/hosts/${name} SYMBOLIC)
    endforeach()
  endforeach()
endif()
add_subdirectory(runtime)
add_subdirectory(fuzz/parsers EXCLUDE_FROM_ALL)
