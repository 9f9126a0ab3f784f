# sprig_add_kernels(TARGET SOURCES file... [OPTIONS flag...] [OUTPUT_DIRECTORY folder] [EMBED])
#
# Translates each source, such as NAME.cl, NAME.cu or NAME.bc, to NAME.spv, and again whenever
# it or a file that it includes changes. With EMBED the output is NAME.h, which defines the array
# NAME_spv; a target that links TARGET can include it.
function(sprig_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EMBED OUTPUT_DIRECTORY "SOURCES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "usage: sprig_add_kernels(TARGET SOURCES file... [OPTIONS flag...] "
                        "[OUTPUT_DIRECTORY folder] [EMBED])")
  endif()
  set(folder ${CMAKE_CURRENT_BINARY_DIR})
  cmake_path(APPEND folder ${arg_OUTPUT_DIRECTORY})

  set(outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY name)
    set(output ${folder}/${name}.spv)
    set(flags ${arg_OPTIONS})
    if(arg_EMBED)
      set(output ${folder}/${name}.h)
      string(MAKE_C_IDENTIFIER ${name}_spv array)
      list(APPEND flags --c-array=${array})
    endif()
    set(depfile)
    if(source MATCHES "\\.(cl|clcpp|cu|hip)$")
      set(depfile DEPFILE ${output}.d)
      list(APPEND flags --depfile=${output}.d)
    endif()
    add_custom_command(OUTPUT ${output} DEPENDS ${source} Sprig::sprig ${depfile} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
                       COMMAND Sprig::sprig ${flags} ${source} -o ${output}
                       COMMENT "Translating ${name} to SPIR-V")
    list(APPEND outputs ${output})
  endforeach()
  add_library(${target} INTERFACE ${outputs})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${folder}>)
endfunction()
