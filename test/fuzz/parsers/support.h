// What the targets that translate have in common.
#pragma once

#include "plugin/sprig.h"
#include "utils/llvm/ir.h"

// The fuzzer's bytes that are still to be used. Past their end, every choice is the first.
typedef struct Choices {
  const uint8_t *next, *end;
} Choices;

static inline unsigned choose(Choices *choices, unsigned count) {
  return choices->next < choices->end ? *choices->next++ % count : 0;
}
#define choose_from(choices, array) ((array)[choose(choices, COUNT_OF(array))])

// A module of that text, in a context of its own.
LLVMModuleRef parse(const char *text);

// Options for either target, with every extension allowed or none.
SprigOptions *choose_options(Choices *choices);

// Translates, then disposes of the module's context and the options. Aborts on an internal error
// and, if `must_be_valid`, on an invalid module.
void translate_and_check(LLVMModuleRef module, SprigOptions *options, bool must_be_valid);
