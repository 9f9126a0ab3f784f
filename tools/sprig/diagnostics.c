#include "tools/sprig/diagnostics.h"

#include "plugin/program.h"

#include <ctype.h>
#include <sanitizer/lsan_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_LINE = 400 };

#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define MAGENTA "\033[1;35m"
#define PLAIN "\033[0m"

static bool colour; // the command, unlike the library, may have globals

void diagnostics_start(void) {
  const char *terminal = getenv("TERM"), *no_colour = getenv("NO_COLOR");
  colour = isatty(STDERR_FILENO) && !(no_colour && *no_colour) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

bool diagnostics_have_colour(void) { return colour; }

static const char *error_label(void) {
  return colour ? "sprig: " RED "error:" PLAIN " " : "sprig: error: ";
}

static void say(const char *label, const char *format, va_list arguments) {
  fputs(label, stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

// Frees nothing: destroying a module costs a sixth of reading it. A sanitized build still reports
// memory that is unreachable.
void finish(int status) {
#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check();
#endif
  _exit(status);
}

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(error_label(), format, arguments);
  va_end(arguments);
  finish(1);
}

void warn(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(colour ? "sprig: " MAGENTA "warning:" PLAIN " " : "sprig: warning: ", format, arguments);
  va_end(arguments);
}

void fail_plainly(const char *subject, const char *message) {
  const char *parts[] = {error_label(), subject, ": ", message, "\n"};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    write_all(STDERR_FILENO, (Bytes){parts[i], strlen(parts[i])});
  _exit(1);
}

// Returns NULL or a line to free. Debug info may name anything, so only regular files are opened.
static char *source_line(SourcePosition position) {
  struct stat status;
  if (!position.file || stat(position.file, &status) != 0 || !S_ISREG(status.st_mode))
    return NULL;
  FILE *file = fopen(position.file, "r");
  if (!file)
    return NULL;
  char *line = NULL;
  size_t capacity;
  unsigned number = 0;
  while (number < position.line && getline(&line, &capacity, file) >= 0)
    number++;
  fclose(file);
  if (number == position.line)
    return line;
  free(line);
  return NULL;
}

static void quote(SourcePosition position, const char *line) {
  size_t length = strcspn(line, "\r\n");
  if (length > LONGEST_LINE)
    return;
  fprintf(stderr, "%5u | ", position.line);
  for (size_t i = 0; i < length; i++)
    fputc(iscntrl((unsigned char)line[i]) && line[i] != '\t' ? '?' : line[i], stderr);
  fputc('\n', stderr);
  if (!position.column)
    return;
  fputs("      | ", stderr);
  // Columns count bytes, and those from 0x80 to 0xBF continue a character of UTF-8.
  for (size_t i = 0; i + 1 < position.column && i < length; i++)
    if ((line[i] & 0xC0) != 0x80)
      fputc(line[i] == '\t' ? '\t' : ' ', stderr);
  fputs(colour ? GREEN "^" PLAIN "\n" : "^\n", stderr);
}

void fail_at(SourcePosition position, const char *message) {
  fprintf(stderr, "%s%s\n", error_label(), message);
  char *line = source_line(position);
  if (line)
    quote(position, line);
  free(line);
  finish(1);
}
