// What the command line says on standard error: in colour on a terminal, unless NO_COLOR is set.
#pragma once

#include "utils/position.h"

#include <stdbool.h>

// Looks at standard error. Call it first: a batch later redirects its jobs' messages.
void diagnostics_start(void);
bool diagnostics_have_colour(void);

// Ends the process without freeing anything.
__attribute__((noreturn)) void finish(int status);

// Prints "sprig: error: ..." and ends the process with status 1.
__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);
// The same, and then quotes the line at `position` with a caret, if that file can be read.
__attribute__((noreturn)) void fail_at(SourcePosition position, const char *message);
// The same for a signal handler or an exhausted heap: this allocates nothing.
__attribute__((noreturn)) void fail_plainly(const char *subject, const char *message);

__attribute__((format(printf, 1, 2))) void warn(const char *format, ...);
