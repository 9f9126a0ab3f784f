// Prints errors and warnings, the launch library's too. An error ends the program.
#include "runtime/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void print_message(const char *prefix, const char *format, va_list arguments) {
  fflush(stdout);
  fputs(prefix, stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

void warning(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_message("sprig-run: ", format, arguments);
  va_end(arguments);
}

void fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_message("sprig-run: error: ", format, arguments);
  va_end(arguments);
  // A driver's exit handlers may wait for work that will never end.
  _Exit(EXIT_FAILURE);
}
