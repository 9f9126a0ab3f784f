#include "tools/sprig/flags.h"

#include "tools/sprig/diagnostics.h"
#include "utils/llvm/ir.h"
#include "utils/llvm/version.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

const char *next_argument(char ***arguments) {
  if (!(*arguments)[1])
    fail("%s needs a value", **arguments);
  return *++*arguments;
}

static bool has_row(const Flag *table, const char *start, bool exactly) {
  for (const Flag *flag = table; flag->pattern; flag++)
    if (exactly ? strcmp(flag->pattern, start) == 0 : starts_with(flag->pattern, start))
      return true;
  return false;
}

// Spells the flag as the table would: with its value after =, and a switch as name or name=0.
static const char *normal_spelling(Arena *arena, const Flag *table, char ***arguments) {
  const char *text = **arguments + ((**arguments)[1] == '-' ? 2 : 1);
  const char *name = arena_text(arena, text, strcspn(text, "="));
  const char *rest = text + strlen(name);
  if (!has_row(table, name, true))
    return !*rest && has_row(table, arena_printf(arena, "%s=", name), false)
               ? arena_printf(arena, "%s=%s", name, next_argument(arguments))
               : text;
  if (strcmp(rest, "=1") == 0 || strcasecmp(rest, "=true") == 0)
    return name;
  return strcasecmp(rest, "=false") == 0 ? arena_printf(arena, "%s=0", name) : text;
}

bool apply_flag(Command *command, const Flag *table, char ***arguments) {
  const char *text = normal_spelling(&command->arena, table, arguments);
  for (const Flag *flag = table; flag->pattern; flag++) {
    size_t length = strlen(flag->pattern);
    char last = flag->pattern[length - 1];
    size_t fixed = length - (last == '*' || last == '+');
    if (strncmp(text, flag->pattern, fixed) != 0)
      continue;
    const char *rest = text + fixed;
    if (strchr("=*+", last))
      flag->action(command, flag, last == '+' && !*rest ? next_argument(arguments) : rest);
    else if (!*rest)
      flag->action(command, flag, NULL);
    else if (strcmp(rest, "=0") != 0)
      continue;
    return true;
  }
  return false;
}

void parse_arguments(Command *command, char **arguments,
                     void (*apply)(Command *command, char ***arguments)) {
  for (bool flags_ended = false; *arguments; arguments++)
    if (flags_ended || (*arguments)[0] != '-' || !(*arguments)[1])
      vec_push(&command->arena, &command->inputs, *arguments);
    else if (strcmp(*arguments, "--") == 0)
      flags_ended = true;
    else
      apply(command, &arguments);
}

static const char *spelling(Command *command, const Flag *flag, const char *value) {
  return arena_printf(&command->arena, "-%.*s%s", (int)strcspn(flag->pattern, "*+"), flag->pattern,
                      value ? value : "");
}

void ignore_flag(Command *command, const Flag *flag, const char *value) {
  (void)command, (void)flag, (void)value;
}

void refuse_flag(Command *command, const Flag *flag, const char *value) {
  fail("%s is not supported: %s", spelling(command, flag, value), flag->detail);
}

void warn_of_flag(Command *command, const Flag *flag, const char *value) {
  warn("%s: %s", spelling(command, flag, value), flag->detail);
}

void set_option(Command *command, const char *name, const char *value) {
  const char *error = options_set(command->options, name, value);
  if (error)
    fail("%s", error);
}

void set_options(Command *command, const Flag *flag, const char *value) {
  for (char *rest = arena_printf(&command->arena, "%s", flag->detail); rest;) {
    char *given = strsep(&rest, ";");
    const char *name = strsep(&given, "=");
    set_option(command, name, given && !*given ? value : given);
  }
}

void pass_to_clang(Command *command, const Flag *flag, const char *value) {
  vec_push(&command->arena, &command->clang_flags,
           flag->detail ? arena_printf(&command->arena, "%s%s", flag->detail, value ? value : "")
                        : spelling(command, flag, value));
}

void finish_printing(void) {
  if (fflush(stdout) != 0)
    fail("cannot write to standard output: %s", strerror(errno));
  _exit(0);
}

void print_help(Command *command, const Flag *flag, const char *value) {
  (void)command, (void)value;
  fputs(flag->detail, stdout);
  finish_printing();
}

// PoCL looks for the words "LLVM version" and the major number.
void print_version(Command *command, const Flag *flag, const char *value) {
  (void)command, (void)flag, (void)value;
  puts("Sprig " SPRIG_VERSION "\nLLVM version " OUR_LLVM_RELEASE);
  finish_printing();
}
