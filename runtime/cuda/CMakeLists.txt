# CUDA's runtime API, for the programs that sprig-cc builds.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(sprig-cuda SHARED ${sources})
target_include_directories(sprig-cuda PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_definitions(sprig-cuda PRIVATE _GNU_SOURCE)
target_link_libraries(sprig-cuda PRIVATE Sprig::runtime)
set_target_properties(sprig-cuda PROPERTIES INSTALL_RPATH $ORIGIN
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
install(TARGETS sprig-cuda LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
