# For find_package(Sprig): Sprig::sprig, Sprig::plugin, Sprig::library and sprig_add_kernels().
include(${CMAKE_CURRENT_LIST_DIR}/SprigTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SprigKernels.cmake)
