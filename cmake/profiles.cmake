# Builds the text of device/profiles/ into the translator, as plugin/profiles.h declares it.
file(GLOB profile_files CONFIGURE_DEPENDS device/profiles/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${profile_files})
set(profile_rows)
foreach(profile IN LISTS profile_files)
  cmake_path(GET profile STEM LAST_ONLY name)
  file(READ ${profile} text HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${text}")
  string(APPEND profile_rows "{\"${name}\", \"${text}\"},\n")
endforeach()
file(CONFIGURE OUTPUT profile_texts.c @ONLY CONTENT [[
#include "plugin/profiles.h"
const BuiltInProfile built_in_profiles[] = {
@profile_rows@{0}};
]])
target_sources(sprig-core PRIVATE ${PROJECT_BINARY_DIR}/profile_texts.c)
