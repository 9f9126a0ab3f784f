# Builds Vulkan's maths library from device/maths/ and libclc, and gives it to whatever links sprig-core.
# Sprig itself translates it, so sprig-embed is linked first, from the same objects.
find_file(SPRIG_LIBCLC nvptx64--.bc PATH_SUFFIXES lib/clc share/clc REQUIRED
          DOC "libclc's library for NVPTX, whose maths is the same for any target")
execute_process(COMMAND ${LLVM_TOOLS_BINARY_DIR}/llvm-extract --func=_Z4sinhf ${SPRIG_LIBCLC}
                OUTPUT_QUIET ERROR_VARIABLE problem RESULT_VARIABLE unreadable)
if(unreadable)
  message(FATAL_ERROR "LLVM ${SPRIG_LLVM_MAJOR} cannot read ${SPRIG_LIBCLC}. Set SPRIG_LIBCLC to the "
                      "nvptx64--.bc of a libclc that is no newer.\n${problem}")
endif()

file(GLOB maths_sources CONFIGURE_DEPENDS device/maths/*.cl)
file(GLOB maths_inputs CONFIGURE_DEPENDS device/maths/*.h device/maths/*.py)
add_custom_command(OUTPUT maths.ll VERBATIM
                   DEPENDS ${maths_inputs} ${maths_sources} ${SPRIG_LIBCLC}
                   COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/device/maths/prepare.py
                           ${LLVM_TOOLS_BINARY_DIR} ${SPRIG_LIBCLC} maths.ll ${maths_sources})

add_executable(sprig-embed device/maths/embed.c $<TARGET_OBJECTS:sprig-core>
                           $<TARGET_OBJECTS:sprig-grammar>)
target_include_directories(sprig-embed PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(sprig-embed SYSTEM PRIVATE ${LLVM_INCLUDE_DIR} ${SPIRV_HEADERS_DIR})
target_link_libraries(sprig-embed PRIVATE llvm-shared)
set_target_properties(sprig-embed PROPERTIES
  LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_command(OUTPUT maths_library.c DEPENDS sprig-embed maths.ll VERBATIM
                   COMMAND sprig-embed maths.ll maths_library.c)

add_library(sprig-maths OBJECT maths_library.c)
target_include_directories(sprig-maths PRIVATE ${PROJECT_SOURCE_DIR})
target_sources(sprig-core INTERFACE $<TARGET_OBJECTS:sprig-maths>)

# The C library of device/libc/, which stays bitcode: it serves both targets.
file(GLOB libc_sources CONFIGURE_DEPENDS device/libc/*.cl)
file(GLOB libc_headers CONFIGURE_DEPENDS device/libc/*.h)
add_custom_command(OUTPUT libc_bitcode.c VERBATIM
                   DEPENDS ${libc_sources} ${libc_headers} device/libc/embed.py spirv/trap_record.h
                   COMMAND Python3::Interpreter -B ${PROJECT_SOURCE_DIR}/device/libc/embed.py
                           ${LLVM_TOOLS_BINARY_DIR} libc_bitcode.c ${libc_sources})
target_sources(sprig-core PRIVATE ${PROJECT_BINARY_DIR}/libc_bitcode.c)
