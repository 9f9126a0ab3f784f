// SPIR-V's machine-readable grammar, which cmake/grammar.py turns into tables at build time.
#pragma once

#include <spirv/unified1/spirv.h>
#include <stdint.h>

enum { NOT_CORE = UINT8_MAX };

typedef struct GrammarEntry {
  const char *name; // an instruction's without "Op"
  // A letter for each: t result type, r result, i id, l literal or enumerant, s string, m image
  // operands (a mask, then ids), a memory operands, T the id of a type. A following ? means
  // optional, * any number.
  const char *operands;
  const char *extension; // one that provides it, or ""
  uint32_t value;
  uint8_t version; // the minor version of SPIR-V 1 that has it, or NOT_CORE
  // Any one of these enables it. A capability lists those that it implies.
  uint8_t capability_count;
  uint16_t capabilities[3];
} GrammarEntry;

typedef struct Grammar {
  const GrammarEntry *entries; // sorted by value
  uint32_t count;
} Grammar;

extern const Grammar grammar_instructions, grammar_builtins, grammar_capabilities,
    grammar_decorations, grammar_modes, grammar_image_operands;
extern const Grammar grammar_opencl, grammar_glsl; // OpenCL.std and GLSL.std.450

// NULL when there is no such entry.
const GrammarEntry *grammar_by_name(const Grammar *grammar, const char *name);
const GrammarEntry *grammar_by_value(const Grammar *grammar, uint32_t value);
