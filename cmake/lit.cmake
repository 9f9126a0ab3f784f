# Installs the part of the test harness that other projects' lit suites load. Its folder has links
# where the build folder has files, so the harness finds everything in the same way in both.
set(lit_folder ${CMAKE_INSTALL_LIBEXECDIR}/sprig-lit)
set(lit_links ${PROJECT_BINARY_DIR}/installed-lit)

file(MAKE_DIRECTORY ${lit_links}/test)
foreach(folder BIN LIB)
  file(RELATIVE_PATH installed ${CMAKE_INSTALL_FULL_LIBEXECDIR}/sprig-lit
       ${CMAKE_INSTALL_FULL_${folder}DIR})
  string(TOLOWER ${folder} name)
  file(CREATE_LINK ${installed} ${lit_links}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${LLVM_TOOLS_BINARY_DIR} ${lit_links}/test/llvm-tools SYMBOLIC)
install(DIRECTORY ${lit_links}/ DESTINATION ${lit_folder})

install(FILES cmake/sprig.cfg.py DESTINATION ${lit_folder})
install(FILES ${PROJECT_BINARY_DIR}/test/llvm-major DESTINATION ${lit_folder}/test)
install(TARGETS native-device DESTINATION ${lit_folder}/test/lib)
foreach(name __init__ case check_case check_run device lit_config lit_format native record toolchain)
  install(FILES test/harness/${name}.py DESTINATION ${lit_folder}/test/harness)
endforeach()
install(PROGRAMS test/harness/validate test/harness/validated DESTINATION ${lit_folder}/test/harness)
