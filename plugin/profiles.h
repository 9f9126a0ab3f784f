// The text of a device's profile: one option a line. docs/devices.md has the format.
#pragma once

#include "utils/vec.h"

typedef struct BuiltInProfile {
  const char *name, *text;
} BuiltInProfile;

// From device/profiles/. It ends with a row that has no name.
extern const BuiltInProfile built_in_profiles[];

typedef struct ProfileLine {
  const char *name, *value; // the value may be empty
  unsigned number;
} ProfileLine;
typedef Vec(ProfileLine) ProfileLines;

// Takes the name of a built-in profile, or else a path. Returns NULL, or what is wrong.
const char *read_profile(Arena *arena, const char *name, ProfileLines *lines);
