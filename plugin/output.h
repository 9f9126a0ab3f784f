// Delivers a result to the user of the command line or the plugin.
#pragma once

#include "plugin/sprig.h"

// Replaces the file at `path` whole or not at all; "-" is standard output. Returns NULL, or an
// error to free.
char *output_bytes(const char *path, const void *bytes, size_t size);

// Prints the log to standard error, and writes the module if there is one. Returns as above.
char *output_result(const SprigResult *result, const SprigOptions *options, const char *path);
