// Which of OpenCL C's extensions and features the source may use. For SPIR, clang enables them all.
#pragma once

#include "tools/sprig/command.h"

// Flags for clang that withdraw them. The user's go after these, and so win.
typedef struct Withdrawn {
  Texts always;       // those whose builtins Sprig has on no such target
  Texts here;         // those that this target and these options rule out
  bool removes_types; // `here` removes overloads of builtins that remain
} Withdrawn;

Withdrawn withdrawn_extensions(Command *command);
