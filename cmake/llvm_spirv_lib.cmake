# Sprig under the name of llvm-spirv's library: headers that call sprig.h, and a link to libsprig.
# All of it is in lib/sprig, where nothing looks unless it is told to.
set(face ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/sprig)
set(face_headers ${face}/include/LLVMSPIRVLib)
foreach(header plugin/sprig.h tools/LLVMSPIRVLib/LLVMSPIRVLib.h tools/LLVMSPIRVLib/LLVMSPIRVOpts.h)
  cmake_path(GET header FILENAME name)
  configure_file(${header} ${face_headers}/${name} COPYONLY)
endforeach()
configure_file(cmake/LLVMSPIRVLib.pc.in ${face}/pkgconfig/LLVMSPIRVLib.pc @ONLY)

add_custom_command(OUTPUT ${face_headers}/LLVMSPIRVExtensions.inc VERBATIM
                   DEPENDS sprig-grammar $<TARGET_OBJECTS:sprig-grammar>
                   COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/cmake/grammar.py
                           ${SPIRV_HEADERS_DIR}/spirv/unified1 ${face_headers}/LLVMSPIRVExtensions.inc)
add_custom_target(llvm-spirv-lib ALL DEPENDS ${face_headers}/LLVMSPIRVExtensions.inc VERBATIM
                  COMMAND ${CMAKE_COMMAND} -E create_symlink
                          ../$<TARGET_SONAME_FILE_NAME:sprig-library> ${face}/libLLVMSPIRVLib.so)
add_dependencies(llvm-spirv-lib sprig-library)
install(DIRECTORY ${face} DESTINATION ${CMAKE_INSTALL_LIBDIR})
