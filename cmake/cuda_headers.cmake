# CUDA's headers in the build tree, and the precompiled one, which saves reading them for each
# kernel. It holds the headers' text, so it still serves when it is installed elsewhere.
file(GLOB_RECURSE cuda_headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/device/include
     device/include/cuda/*)
foreach(header IN LISTS cuda_headers)
  configure_file(device/include/${header} ${built_headers}/${header} COPYONLY)
endforeach()
list(TRANSFORM cuda_headers PREPEND ${built_headers}/)

set(precompiled_header ${built_headers}/cuda/precompiled.pch)
add_custom_command(OUTPUT ${precompiled_header} DEPENDS ${cuda_headers} VERBATIM
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang --config=${built_headers}/cuda/clang.cfg
          --cuda-device-only -O2 -S -emit-llvm -Xclang -emit-pch -Xclang -fmodules-embed-all-files
          -Xclang -fno-pch-timestamp -xcuda /dev/null -include cuda_runtime.h -o ${precompiled_header})
add_custom_target(sprig-precompiled-header DEPENDS ${precompiled_header})
add_dependencies(sprig sprig-precompiled-header)
