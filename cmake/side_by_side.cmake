# Lets builds for several LLVMs share a prefix, as LLVM's own packages do. Such a build installs
# whole under lib/sprig-N, where its parts find each other as they do under any prefix, and links
# its commands into bin as NAME-N. Include this before any other install().
string(COMPARE NOTEQUAL ${SPRIG_LLVM_MAJOR} ${SPRIG_NEWEST_LLVM} is_older)
option(SPRIG_SIDE_BY_SIDE "Install under names that have LLVM's version" ${is_older})
set(package_name sprig)
if(NOT SPRIG_SIDE_BY_SIDE)
  return()
endif()

set(package_name sprig-${SPRIG_LLVM_MAJOR})
set(home lib/${package_name})
# A program must never load the library of another LLVM than the one that it was linked with.
set_target_properties(sprig-library PROPERTIES
  SOVERSION ${PROJECT_VERSION_MAJOR}-llvm${SPRIG_LLVM_MAJOR}
  VERSION ${PROJECT_VERSION}-llvm${SPRIG_LLVM_MAJOR})

set(links ${PROJECT_BINARY_DIR}/installed-commands)
file(REMOVE_RECURSE ${links})
file(MAKE_DIRECTORY ${links})
file(RELATIVE_PATH commands /${CMAKE_INSTALL_BINDIR} /${home}/${CMAKE_INSTALL_BINDIR})
foreach(command sprig sprig-cc sprig-run)
  file(CREATE_LINK ${commands}/${command} ${links}/${command}-${SPRIG_LLVM_MAJOR} SYMBOLIC)
endforeach()
install(DIRECTORY ${links}/ TYPE BIN)
install(CODE "string(APPEND CMAKE_INSTALL_PREFIX /${home})")
