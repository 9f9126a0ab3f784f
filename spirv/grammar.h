// SPIR-V's machine-readable grammar, which cmake/grammar.py turns into tables at build time.
#pragma once

#include <spirv/unified1/spirv.h>
#include <stdbool.h>
#include <stdint.h>

enum { NOT_CORE = UINT8_MAX };

typedef enum OperandKind {
  OPERAND_ID,
  OPERAND_TYPE, // the id of a type
  OPERAND_LITERAL,
  OPERAND_STRING,
  OPERAND_NUMBER,    // a literal as wide as the result's type
  OPERAND_ENUMERANT, // followed by its own operands
  OPERAND_MASK,      // followed by the operands of each bit, from the lowest up
  OPERAND_OPCODE,    // followed by that instruction's operands
  OPERAND_EXTENDED,  // the same, for an instruction of the set that the operand before names
  OPERAND_CASE,      // a literal as wide as the selector, and a label
  OPERAND_ID_AND_LITERAL,
  OPERAND_TWO_IDS,
} OperandKind;

typedef enum Occurrence { OCCURS_ONCE, OCCURS_MAYBE, OCCURS_REPEATEDLY } Occurrence;

typedef struct GrammarOperand {
  OperandKind kind;
  Occurrence occurs;
  const struct Grammar *values; // of an enumerant or a mask
} GrammarOperand;

typedef struct GrammarEntry {
  const char *name;               // an instruction's without "Op"
  const GrammarOperand *operands; // those after the result
  const char *extension;          // one that provides it, or ""
  const char *other_extension;    // a second that does, or ""
  uint32_t value;
  uint8_t operand_count;
  bool has_type, has_result;
  uint8_t version; // the minor version of SPIR-V 1 that has it, or NOT_CORE
  // Any one of these enables it. A capability lists those that it implies.
  uint8_t capability_count;
  uint16_t capabilities[3];
} GrammarEntry;

typedef struct Grammar {
  const GrammarEntry *entries; // sorted by value
  uint32_t count;
  // For each value below `indexed`, the position of the first entry that is not smaller.
  const uint16_t *positions;
  uint32_t indexed;
} Grammar;

extern const Grammar grammar_instructions, grammar_builtins, grammar_capabilities,
    grammar_decorations, grammar_modes, grammar_image_operands, grammar_memory_operands;
extern const Grammar grammar_opencl, grammar_glsl; // OpenCL.std and GLSL.std.450

static inline bool is_id_operand(const GrammarOperand *operand) {
  return operand->kind == OPERAND_ID || operand->kind == OPERAND_TYPE;
}

// The operand that the `index`th of a list of values stands for, where each takes one value. NULL
// past the end.
const GrammarOperand *operand_for_value(const GrammarEntry *entry, unsigned index);
// How many values such a list needs at least.
unsigned required_operands(const GrammarEntry *entry);

// NULL when there is no such entry.
const GrammarEntry *grammar_by_name(const Grammar *grammar, const char *name);
const GrammarEntry *grammar_by_value(const Grammar *grammar, uint32_t value);
