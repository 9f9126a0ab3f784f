// Reads a SPIR-V module (SPIR-V, "Physical Layout of a SPIR-V Module and Instruction").
//
// spirv_read holds every instruction to the grammar, so that what follows can index its operands
// without checks. It does not judge types or meaning: that is spirv-val's work. An instruction, an
// enumerant or an extended set that is newer than the grammar is passed over.
#pragma once

#include "spirv/grammar.h"

#include <stddef.h>

enum { SPIRV_HEADER_WORDS = 5, SPIRV_LARGEST_BOUND = 4194303 }; // SPIR-V, "Universal Limits"

typedef struct SpirvModule {
  const uint32_t *words;
  size_t count;
  uint32_t bound;              // every id is below it
  const uint32_t *definitions; // by id: where in `words` it is defined, or 0
} SpirvModule;

typedef struct SpirvInstruction {
  const uint32_t *start; // NULL when there is no such instruction
  const GrammarEntry *entry;
  SpvOp op;
  uint32_t type, result;    // 0 where it has none
  const uint32_t *operands; // those after the result
  uint32_t count;
} SpirvInstruction;

// The length of the array that spirv_read needs for `definitions`.
size_t spirv_definitions_needed(const uint32_t *words, size_t count);

// Returns NULL, or what is wrong; the module has no words if they are not SPIR-V at all.
// `definitions` is zeroed, and lasts as long as the module. A module in the other byte order is
// turned round in place.
const char *spirv_read(SpirvModule *module, uint32_t *words, size_t count, uint32_t *definitions);

// The instruction after `previous`, or the first when that has no start.
SpirvInstruction spirv_next(const SpirvModule *module, SpirvInstruction previous);

// `i` has a start for as long as the loop runs.
#define each_spirv_instruction(i, module)                                                          \
  for (SpirvInstruction i = spirv_next(module, (SpirvInstruction){0}); i.start;                    \
       i = spirv_next(module, i))
#define each_spirv_op(i, module, opcode)                                                           \
  each_spirv_instruction(i, module)                                                                \
    if (i.op == (opcode))

SpirvInstruction spirv_definition(const SpirvModule *module, uint32_t id);

// Sets is_id[i] for each of the instruction's operands.
void spirv_find_ids(const SpirvModule *module, SpirvInstruction instruction, bool *is_id);

// The literal string that starts at an operand.
static inline const char *spirv_string(SpirvInstruction instruction, uint32_t index) {
  return (const char *)(instruction.operands + index);
}
