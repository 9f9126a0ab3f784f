// What a Vulkan module says about launching a kernel, in NonSemantic.ClspvReflection and
// NonSemantic.Sprig.
#pragma once

#include "runtime/module.h"
#include "spirv/reflection.h"

// One reflection instruction, with its operands looked up. Each kind fills only some fields.
typedef struct {
  uint32_t kind;
  uint32_t function; // of the kernel that it is about; 0 when it is about them all
  uint32_t ordinal, set, binding, offset, size;
  // Specialization ids, a group size or the number of arguments.
  uint32_t numbers[DIMENSIONS], number_count;
  const char *text;
  const uint32_t *more; // the ids of the operands after those
  size_t more_count;
} Fact;

typedef struct {
  Fact *facts;
  size_t count;
} Reflection;

// Empty when the module has none.
Reflection read_reflection(const Module *module);

// The facts that concern one launch; the caller frees them. Without reflection, they describe the
// usual layout: buffers bound in order in set 0, values in order in push constants, and the group
// size in specialization constants 0 to 2.
Reflection launch_facts(const Reflection *all, const EntryPoint *kernel, const Launch *launch);

const Fact *find_fact(const Reflection *reflection, uint32_t kind);

// Fails unless the module has the variable, with room for the value.
const Fact *find_variable(const Reflection *reflection, const Variable *variable);
