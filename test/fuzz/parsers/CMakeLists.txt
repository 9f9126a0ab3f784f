# libFuzzer's targets, one for each parser that Sprig has. `./dev fuzz parsers` builds and runs them.
set(SPRIG_VALIDATOR "" CACHE FILEPATH "SPIRV-Tools' shared library, for the fuzz targets")
add_custom_target(fuzz-parsers)
add_dependencies(fuzz-parsers fuzz-names fuzz-options fuzz-metadata fuzz-modules fuzz-spirv fuzz-ptx)

foreach(name names options metadata spirv ptx)
  add_executable(fuzz-${name} ${name}.c support.c)
  target_link_libraries(fuzz-${name} PRIVATE sprig-core llvm-shared ${SPRIG_VALIDATOR})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()

add_executable(fuzz-modules modules.c)
target_link_libraries(fuzz-modules PRIVATE sprig-runtime)
target_link_options(fuzz-modules PRIVATE -fsanitize=fuzzer)
