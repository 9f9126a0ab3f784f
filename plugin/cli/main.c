// The sprig command: read a module, translate it, write the result.
#include "plugin/cli/fail.h"
#include "plugin/cli/input.h"
#include "plugin/options.h"
#include "plugin/output.h"
#include "utils/ir.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void print_help(void) {
  puts("usage: sprig [OPTION...] INPUT [-o OUTPUT]\n\n"
       "Translates LLVM IR (.ll or .bc; - is standard input) to SPIR-V.\n"
       "Without -o, k.bc becomes k.spv, and standard input goes to standard output.\n");
  for (const Option *option = option_table; option->name; option++)
    printf("  --%s%s%s\n      %s\n", option->name, option->value ? "=" : "",
           option->value ? option->value : "", option->help);
  puts("  --help, --version");
}

static bool takes_value(const char *name) {
  for (const Option *option = option_table; option->name; option++)
    if (strcmp(option->name, name) == 0)
      return option->value;
  return false;
}

// Applies the option at `*arguments`, and steps over its value when that stands apart.
static void parse_option(SprigOptions *options, char ***arguments) {
  char *value = **arguments + strspn(**arguments, "-");
  const char *name = strsep(&value, "=");
  if (strcmp(name, "help") == 0 || strcmp(name, "h") == 0) {
    print_help();
    exit(0);
  }
  if (strcmp(name, "version") == 0) {
    puts("Sprig " SPRIG_VERSION);
    exit(0);
  }
  if (strcmp(name, "o") == 0)
    name = "out";
  if (!value && takes_value(name) && (*arguments)[1])
    value = *++*arguments;
  const char *error = sprig_options_set(options, name, value);
  if (error)
    fail("%s (see sprig --help)", error);
}

static const char *parse_arguments(SprigOptions *options, char **arguments) {
  const char *input = NULL;
  for (bool options_ended = false; *arguments; arguments++) {
    const char *argument = *arguments;
    if (!options_ended && strcmp(argument, "--") == 0)
      options_ended = true;
    else if (!options_ended && argument[0] == '-' && argument[1])
      parse_option(options, &arguments);
    else if (input)
      fail("give one input, not both %s and %s", input, argument);
    else
      input = argument;
  }
  if (!input)
    fail("no input file (see sprig --help)");
  return input;
}

static const char *default_output(Arena *arena, const char *input) {
  if (strcmp(input, "-") == 0)
    return input;
  const char *suffix = strrchr(input, '.');
  bool drop_suffix = suffix && (strcmp(suffix, ".bc") == 0 || strcmp(suffix, ".ll") == 0);
  return arena_printf(arena, "%.*s.spv",
                      (int)(drop_suffix ? (size_t)(suffix - input) : strlen(input)), input);
}

int main(int argc, char **argv) {
  (void)argc;
  SprigOptions *options = sprig_options_create();
  const char *input = parse_arguments(options, argv + 1);
  const char *output = options->out ? options->out : default_output(&options->arena, input);
  SprigResult *result = sprig_translate(read_module(input), options);
  signal(SIGPIPE, SIG_IGN); // a closed pipe is reported like any other failed write
  const char *error = output_result(result, options, output);
  if (error)
    fail("%s", error);
  _exit(0); // tearing the module down would cost a sixth of reading it
}
