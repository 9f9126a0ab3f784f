// In C99, and so in OpenCL C, a plain `inline` function is no definition for calls that stay calls
// (C99 6.7.4), and clang drops its body. Kernels use the word as C++ does, since most drivers
// inline everything. So source that leaves a function undefined is compiled again without the word.
#pragma once

#include "tools/sprig/command.h"

// Whether the module needs a function that is no builtin, and has no definition of it that will be
// emitted.
bool leaves_functions_undefined(Command *command, const char *input, Bytes bitcode);

// `without_inline` with the exports of `bitcode`, if it defines any such function; else `bitcode`.
// What was inline becomes internal, so each of several linked inputs has its own.
Bytes with_inline_functions(Command *command, const char *input, Bytes bitcode,
                            Bytes without_inline);
