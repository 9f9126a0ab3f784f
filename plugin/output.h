// Delivers a result to the user of the command line or the plugin.
#pragma once

#include "plugin/program.h"
#include "plugin/sprig.h"
#include "utils/vec.h"

typedef struct Output {
  const char *what; // for messages
  const char *path; // "-" is standard output, and NULL standard error
  Bytes bytes;
  const char *staged; // the file that is to replace it
} Output;

typedef Vec(Output) Outputs;

void outputs_add(Arena *arena, Outputs *outputs, const char *what, const char *path, Bytes bytes);

// Replaces all the files, each whole, or none of them. Returns NULL, or an error in the arena.
const char *outputs_write(Arena *arena, Outputs *outputs);

// Validates the module and adds its reflection to `outputs` if the options ask, and puts it in the
// form that they ask for. A result without a module gives no bytes. Returns NULL, or an error in
// the arena.
const char *output_prepare(Arena *arena, const SprigResult *result, const SprigOptions *options,
                           Outputs *outputs, Bytes *bytes);

// Whether this is standard output, by any name.
bool output_is_standard(const char *path);

// The file that writing to `path` would change or make, even through a link that dangles.
const char *output_destination(Arena *arena, const char *path);
