#pragma once

// Prints "sprig: error: ..." and ends the process with status 1.
__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);
