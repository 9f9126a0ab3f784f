// Runs a piece of work on a module, and keeps what comes of it.
#pragma once

#include "plugin/sprig.h"
#include "utils/unit.h"

struct SprigResult {
  uint32_t *words;
  size_t word_count;
  char *reflection;
  char *error;
  char *log;
  size_t log_length;
};

typedef void Work(Unit *unit, SprigResult *result, const void *detail);

SprigResult *result_of(LLVMModuleRef module, const SprigOptions *options, Work *work,
                       const void *detail);
