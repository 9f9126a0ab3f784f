// LLVM's reader and verifier trust their input in places, so a damaged file can make them crash,
// loop or ask for any amount of memory. Between these two calls, each of those is an error.
#pragma once

#include <stddef.h>

void guard_start(const char *name, size_t file_size);
void guard_stop(void);

// Makes running out of memory an error at any other time too.
void guard_memory(void);
