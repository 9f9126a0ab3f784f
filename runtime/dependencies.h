// The files that a translation read, beside its input. A cached module is stale once one changes.
#pragma once

#include "runtime/support.h"

#include <time.h>

typedef struct {
  Text list;             // for each file its path, a zero, and the hash of its contents
  struct timespec start; // of the translation
  bool is_unsure;        // a file changed while it was being translated
} Dependencies;

// Call it before the translation.
Dependencies start_dependencies(void);

// `words` is the command, and `rule` what its --depfile wrote, which this overwrites. Files in the
// folder `scratch` are left out.
void add_dependencies(Dependencies *all, char *const *words, char *rule, const char *scratch);

bool are_unchanged(Bytes list);
