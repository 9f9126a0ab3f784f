# libFuzzer's targets, one for each parser that Sprig has. `./dev fuzz parsers` builds and runs them.
set(SPRIG_VALIDATOR "" CACHE FILEPATH "SPIRV-Tools' shared library, for the fuzz targets")
add_custom_target(fuzz-parsers)
add_dependencies(fuzz-parsers fuzz-names fuzz-options fuzz-metadata fuzz-modules)

foreach(name names options metadata)
  add_executable(fuzz-${name} ${name}.c support.c)
  target_link_libraries(fuzz-${name} PRIVATE sprig-core llvm-shared ${SPRIG_VALIDATOR})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endforeach()

set(readers module printf reflection)
list(TRANSFORM readers REPLACE .+ ${PROJECT_SOURCE_DIR}/runtime/\\0.c)
add_executable(fuzz-modules modules.c ${readers} ${PROJECT_SOURCE_DIR}/spirv/grammar.c
  ${PROJECT_SOURCE_DIR}/spirv/reader.c ${PROJECT_SOURCE_DIR}/spirv/reflection.c $<TARGET_OBJECTS:sprig-grammar>)
target_include_directories(fuzz-modules PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(fuzz-modules SYSTEM PRIVATE ${SPIRV_HEADERS_DIR})
target_compile_definitions(fuzz-modules PRIVATE _GNU_SOURCE)
target_link_libraries(fuzz-modules PRIVATE m)
target_link_options(fuzz-modules PRIVATE -fsanitize=fuzzer)
