#include "plugin/cli/source.h"

#include "plugin/cli/diagnostics.h"
#include "utils/ir.h"

const Flag compiler_flags[] = {
    {"D+", pass_to_clang, NULL},
    {"U+", pass_to_clang, NULL},
    {"I+", pass_to_clang, NULL},
    {"O*", pass_to_clang, NULL},
    {"W*", pass_to_clang, NULL},
    {"w", pass_to_clang, NULL},
    {"g", pass_to_clang, NULL},
    {"gline-tables-only", pass_to_clang, NULL},
    {"cl-ext=", set_language_extensions, NULL},
    {"cl-*", pass_to_clang, NULL},
    {0},
};

void tell_clang(Command *command, const char *flag) {
  vec_push(&command->arena, &command->clang_flags, flag);
}

void set_language_extensions(Command *command, const Flag *flag, const char *value) {
  (void)flag;
  tell_clang(command, "-Xclang");
  tell_clang(command, arena_printf(&command->arena, "-cl-ext=%s", value));
}

void set_language(Command *command, const Flag *flag, const char *value) {
  (void)flag;
  if (strcmp(value, "cl") != 0 && strcmp(value, "clcpp") != 0 && strcmp(value, "ir") != 0)
    fail("-x takes cl, clcpp or ir, not '%s'", value);
  command->language = value;
}

void set_triple(Command *command, const Flag *flag, const char *value) {
  (void)flag;
  if (!starts_with(value, "spir"))
    fail("the target must be spir, spir64, spirv32 or spirv64, not '%s'", value);
  command->triple = value;
}

static const char *language_of(const Command *command, const char *input) {
  if (command->language)
    return command->language;
  const char *suffix = strrchr(input, '.');
  if (suffix && strcasecmp(suffix, ".cl") == 0)
    return "cl";
  return suffix && strcasecmp(suffix, ".clcpp") == 0 ? "clcpp" : "ir";
}

bool is_source(const Command *command, const char *input) {
  return strcmp(language_of(command, input), "ir") != 0;
}

static void append(Arena *arena, Texts *list, const char *const *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    vec_push(arena, list, words[i]);
}

const char *clang_of(const Command *command) {
  return command->clang ? command->clang : DEFAULT_CLANG;
}

const char *clang_target(Command *command) {
  return arena_printf(&command->arena, "--target=%s",
                      command->triple ? command->triple : "spirv64");
}

Bytes compile_source(Command *command, const char *input, const char *output) {
  Arena *arena = &command->arena;
  const char *start[] = {
      clang_of(command),
      clang_target(command),
      diagnostics_have_colour() ? "-fcolor-diagnostics" : "-fno-color-diagnostics",
      "-c",
      "-emit-llvm",
      "-o-",
      "-cl-kernel-arg-info",                   // for the names of arguments
      "-Wno-error=incompatible-pointer-types", // a warning before clang 22, so real kernels have it
      arena_printf(arena, "-x%s", language_of(command, input)),
  };
  const char *dependencies[] = {"-MD", "-MF", command->depfile, "-MQ", output};
  Texts arguments = {0};
  append(arena, &arguments, start, COUNT_OF(start));
  append(arena, &arguments, dependencies, command->depfile ? COUNT_OF(dependencies) : 0);
  append(arena, &arguments, command->clang_flags.items, command->clang_flags.count);
  // Otherwise clang would take the name for a flag, or for a file of flags.
  bool ambiguous = input[0] == '@' || (input[0] == '-' && input[1]);
  vec_push(arena, &arguments, ambiguous ? arena_printf(arena, "./%s", input) : input);
  vec_push(arena, &arguments, NULL);

  Bytes bitcode;
  const char *error = run_program(arena, arguments.items, NULL, &bitcode);
  if (error)
    fail("%s: %s", input, error);
  return bitcode;
}
