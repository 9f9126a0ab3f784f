// Runs a function on a module, and collects its output and messages in a SprigResult.
#pragma once

#include "import/spirv/import.h"
#include "plugin/sprig.h"
#include "unit/unit.h"

struct SprigResult {
  uint32_t *words;
  size_t word_count;
  char *reflection;
  const char *error;
  SourcePosition position; // of the error, with the whole path in `file`
  Texts warnings;
  const char *report;
  LLVMModuleRef module; // from SPIR-V; the caller's to dispose of
  SpecConstants constants;
  Arena arena; // holds the texts
  char *log;
  size_t log_length;
};

typedef void Work(Unit *unit, SprigResult *result, const void *detail);

SprigResult *result_of(LLVMModuleRef module, const SprigOptions *options, Work *work,
                       const void *detail);

SprigResult *empty_result(void);

// A result for a module that could not be read. It copies the texts.
SprigResult *result_of_error(const char *error, SourcePosition position);
void result_add_warning(SprigResult *result, const char *warning);
