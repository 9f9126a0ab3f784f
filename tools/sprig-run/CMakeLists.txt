# sprig-run, the command line of the launch library.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(sprig-run ${sources})
target_link_libraries(sprig-run PRIVATE sprig-runtime)
install(TARGETS sprig-run)
