# PoCL looks for this beside clspv.
add_executable(clspv-reflection main.c)
target_link_libraries(clspv-reflection PRIVATE sprig-runtime)
set_target_properties(clspv-reflection PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/sprig)
install(TARGETS clspv-reflection DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/sprig)
