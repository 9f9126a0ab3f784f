// Reads a command line against a table of flags. A flag takes one dash or two.
#pragma once

#include "tools/sprig/command.h"

typedef struct Flag Flag;

// `value` is what follows the flag's name, and NULL for a switch.
typedef void Action(Command *command, const Flag *flag, const char *value);

struct Flag {
  // The first row that matches is taken:
  //   name       a switch; as in LLVM's tools, name=1 and name=true say the same, and name=0 or
  //              name=false does nothing unless an earlier row matches "name=0"
  //   name=      has a value, after = or, if no row is just "name", in the next argument
  //   name=text  has this value
  //   name*      any flag with this prefix; the value is the rest
  //   name+      the same, but the value is the next argument if there is no rest
  const char *pattern;
  Action *action;
  const char *detail; // for the action
};

// Applies one argument, and steps over its value if that stands apart. Returns false if no row
// matches. The table ends with an empty row.
bool apply_flag(Command *command, const Flag *table, char ***arguments);

// Collects the inputs, and hands each flag to `apply`, which works like apply_flag.
void parse_arguments(Command *command, char **arguments,
                     void (*apply)(Command *command, char ***arguments));

// The argument after a flag that needs one.
const char *next_argument(char ***arguments);

// The flag cannot change what a kernel computes, or asks for what Sprig does anyway.
Action ignore_flag;
// The detail says why it cannot be honoured.
Action refuse_flag;
// The detail says what is missing, which a correct driver does not need for the right result.
Action warn_of_flag;
// The detail lists Sprig's options as "a=b;c". If it ends in =, the flag's value follows.
Action set_options;
// Gives clang the detail, if there is one, or else the flag itself.
Action pass_to_clang;
// The detail is the text. This and the next end the process.
Action print_help;
Action print_version;

// Sets one of Sprig's options, or ends the process.
void set_option(Command *command, const char *name, const char *value);

// Ends the process, with an error if standard output could not be written.
__attribute__((noreturn)) void finish_printing(void);
