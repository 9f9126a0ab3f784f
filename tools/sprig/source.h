// Compiles OpenCL C, CUDA and HIP by running clang.
#pragma once

#include "plugin/program.h"
#include "tools/sprig/flags.h"

// What an application may pass to clBuildProgram, and the like. These go to clang.
extern const Flag compiler_flags[];

Action set_language;
Action set_triple;
// The value is as for -cl-ext, which clang's driver accepts but does not pass on.
Action set_language_extensions;

void tell_clang(Command *command, const char *flag);

bool is_source(const Command *command, const char *input);

// Returns bitcode, or ends the process. `output` is the target of the depfile's rule.
Bytes compile_source(Command *command, const char *input, const char *output);

// The program, and its --target flag.
const char *clang_of(const Command *command);
const char *clang_target(Command *command);
