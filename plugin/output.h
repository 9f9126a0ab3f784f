// Delivers a result to the user of the command line or the plugin.
// Each function returns NULL, or an error in the arena.
#pragma once

#include "plugin/program.h"
#include "plugin/sprig.h"

// Replaces the file at `path` whole or not at all; "-" is standard output.
const char *output_bytes(Arena *arena, const char *path, Bytes bytes);

// Validates the module and writes its reflection if the options ask, and puts it in the form that
// they ask for. A result without a module gives no bytes.
const char *output_prepare(Arena *arena, const SprigResult *result, const SprigOptions *options,
                           Bytes *bytes);

// Both of the above.
const char *output_result(Arena *arena, const SprigResult *result, const SprigOptions *options,
                          const char *path);
