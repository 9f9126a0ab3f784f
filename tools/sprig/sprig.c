// The arguments of `sprig`: the options that every way in shares, and its own flags for inputs.
#include "tools/sprig/diagnostics.h"
#include "tools/sprig/flags.h"
#include "tools/sprig/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { VALUE_COLUMN = 6, HELP_COLUMN = 30, HELP_WIDTH = 100, MOST_JOBS = 1024 };

// The manual page is made from this text and the options' table.
static const char usage[] =
    "usage: sprig [OPTION...] INPUT... [-o FILE]\n"
    "       sprig [OPTION...] INPUT... -o FOLDER/\n"
    "\n"
    "Translates LLVM IR (.ll, .bc) to SPIR-V, for OpenCL or Vulkan. It takes OpenCL C (.cl, "
    ".clcpp)\n"
    "and the kernels of CUDA and HIP files (.cu, .hip) too.\n"
    "OpenCL's SPIR-V (.spv) is an input too.\n"
    "With -o FILE the inputs are linked into one module. With a folder each is translated by\n"
    "itself, in parallel. Without -o, k.bc becomes k.spv. A - is standard input or output.\n"
    "\n"
    "General:\n"
    "  -o FILE, -o FOLDER/         where to write\n"
    "  -S                          short for --assembly\n"
    "  -j N, --jobs=N              how many inputs to translate at once (default: one a "
    "processor)\n"
    "  -h, --help                  print this text\n"
    "  --version                   print the versions of Sprig and of its LLVM\n"
    "\n"
    "Source files:\n"
    "  -D, -U, -I, -O, -W, -cl-*   go to clang, as do -g, -w, -std=, -include FILE and -Xclang "
    "FLAG\n"
    "  -x cl|clcpp|cu|hip|ir       the language of every input (default: by its suffix)\n"
    "  --triple=TRIPLE             spirv64 (the default), spirv32, spir64 or spir\n"
    "  --depfile=FILE              write the files that the source includes, as a rule for make\n"
    "  --clang=PROGRAM             the compiler to run (default: " DEFAULT_CLANG ")\n";

// Prints text from `column`, and breaks lines after a `separator`. Returns the last column.
static int print_wrapped(int column, int indent, const char *text, const char *separator) {
  while (*text) {
    int length = (int)strcspn(text, separator);
    length += text[length] != '\0';
    if (column + length > HELP_WIDTH)
      column = printf("\n%*s", indent, "") - 1;
    column += printf("%.*s", length, text);
    text += length;
  }
  return column;
}

static void print_option(const Option *option) {
  int column = printf("  --%s", option->name);
  if (option->value) {
    bool optional = !option_needs_value(option);
    column += printf(optional ? "[=" : "=");
    column = print_wrapped(column, VALUE_COLUMN, option->value + optional, "|");
  }
  if (column + 2 > HELP_COLUMN)
    column = printf("\n") - 1;
  printf("%*s", HELP_COLUMN - column, "");
  print_wrapped(HELP_COLUMN, HELP_COLUMN, option->help, " ");
  putchar('\n');
}

static void help(Command *command, const Flag *flag, const char *value) {
  (void)command, (void)flag, (void)value;
  fputs(usage, stdout);
  for (const Option *option = option_table; option->name; option++)
    if (option->kind == OPTION_HEADING)
      printf("\n%s:\n", option->help);
    else
      print_option(option);
  finish_printing();
}

static void set_jobs(Command *command, const Flag *flag, const char *value) {
  (void)flag;
  char *end;
  long jobs = strtol(value, &end, 10);
  if (*end || jobs < 1 || jobs > MOST_JOBS)
    fail("the number of jobs must be from 1 to %d, not '%s'", MOST_JOBS, value);
  command->jobs = (unsigned)jobs;
}

static void set_depfile(Command *command, const Flag *flag, const char *value) {
  (void)flag;
  command->depfile = value;
}

static void set_clang(Command *command, const Flag *flag, const char *value) {
  (void)flag;
  command->clang = value;
}

static void pass_pair_to_clang(Command *command, const Flag *flag, const char *value) {
  tell_clang(command, flag->detail);
  tell_clang(command, value);
}

static const Flag flags[] = {
    {"o=", set_options, "out="},
    {"S", set_options, "assembly"},
    {"jobs=", set_jobs, NULL},
    {"j+", set_jobs, NULL},
    {"h", help, NULL},
    {"help", help, NULL},
    {"version", print_version, NULL},
    {"x=", set_language, NULL},
    {"triple=", set_triple, NULL},
    {"depfile=", set_depfile, NULL},
    {"clang=", set_clang, NULL},
    {"include=", pass_pair_to_clang, "-include"},
    {"Xclang=", pass_pair_to_clang, "-Xclang"},
    {0},
};

static const char *closest_flag(Arena *arena, const char *name) {
  Texts names = option_names(arena);
  for (const Flag *flag = flags; flag->pattern; flag++)
    vec_push(arena, &names, arena_text(arena, flag->pattern, strcspn(flag->pattern, "=+")));
  return closest_name(&names, name);
}

static void apply(Command *command, char ***arguments) {
  char *value = arena_printf(&command->arena, "%s", **arguments + strspn(**arguments, "-"));
  const char *name = strsep(&value, "=");
  const Option *option = option_named(name);
  if (option) {
    bool apart = !value && option_needs_value(option);
    set_option(command, name, apart ? next_argument(arguments) : value);
  } else if (!apply_flag(command, flags, arguments) &&
             !apply_flag(command, compiler_flags, arguments)) {
    const char *closest = closest_flag(&command->arena, name);
    if (closest)
      fail("there is no option '%s'; did you mean --%s?", name, closest);
    fail("there is no option '%s' (see sprig --help)", name);
  }
}

static bool is_folder(const char *path) {
  struct stat status;
  return path[strlen(path) - 1] == '/' || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

void parse_sprig(Command *command, char **arguments) {
  parse_arguments(command, arguments, apply);
  const char *out = command->options->out;
  if (!command->inputs.count)
    fail("no input file (see sprig --help)");
  if (command->inputs.count > 1 && !out)
    fail("with several inputs, give -o FILE to link them or -o FOLDER/ to translate each");
  if (command->depfile &&
      (command->inputs.count > 1 || !is_source(command, command->inputs.items[0])))
    fail("--depfile needs one input, which is a source file");
  command->checks_triple = command->triple;
  const char *misfit = options_misfit(&command->arena, command->options);
  if (misfit)
    fail("%s", misfit);
  if (out && is_folder(out))
    command->folder = out;
}
