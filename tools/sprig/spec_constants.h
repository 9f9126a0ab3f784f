// llvm-spirv's --spec-const and --spec-const-info.
#pragma once

#include "tools/sprig/flags.h"

// Takes a list of ID:TYPE:VALUE, with spaces between them.
Action add_spec_values;
bool is_spec_value(const char *text);

// Ends the process if a value does not suit the module's constants, or after listing them if that
// was asked for.
void check_spec_constants(const Command *command, SpecConstants constants);
