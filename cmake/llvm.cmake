# Finds LLVM and defines llvm-shared and llvm-static. This asks llvm-config, because Debian's
# LLVMConfig.cmake makes every static user link libraries that Sprig never calls (z3, libxml2).

# The one list of the major versions that Sprig builds with, newest first. ./dev reads it too.
file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/llvm-versions llvm_majors)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/llvm-versions)
list(GET llvm_majors 0 SPRIG_NEWEST_LLVM)
list(TRANSFORM llvm_majors PREPEND llvm-config- OUTPUT_VARIABLE llvm_configs)
find_program(LLVM_CONFIG NAMES ${llvm_configs} llvm-config REQUIRED
             DOC "The llvm-config of the LLVM to build with")

function(llvm_config result)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE text
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(text UNIX_COMMAND "${text}")
  set(${result} ${text} PARENT_SCOPE)
endfunction()

llvm_config(LLVM_VERSION --version)
string(REGEX MATCH "^[0-9]+" SPRIG_LLVM_MAJOR "${LLVM_VERSION}")
if(NOT SPRIG_LLVM_MAJOR IN_LIST llvm_majors)
  list(GET llvm_majors -1 oldest)
  message(FATAL_ERROR "Sprig needs LLVM ${oldest} to ${SPRIG_NEWEST_LLVM}, but ${LLVM_CONFIG} is "
                      "${LLVM_VERSION}. Set LLVM_CONFIG.")
endif()
llvm_config(LLVM_INCLUDE_DIR --includedir)
llvm_config(LLVM_TOOLS_BINARY_DIR --bindir)
llvm_config(llvm_shared --link-shared --libfiles)
llvm_config(llvm_static --link-static --libfiles
            core irreader bitwriter linker target analysis transformutils scalaropts)

add_library(llvm-shared INTERFACE)
target_link_libraries(llvm-shared INTERFACE ${llvm_shared} m)
add_library(llvm-static INTERFACE)
target_link_libraries(llvm-static INTERFACE ${llvm_static} z zstd m)
