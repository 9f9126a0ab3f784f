// What a Vulkan module says about launching a kernel, in NonSemantic.ClspvReflection and
// NonSemantic.Sprig.
#pragma once

#include "runtime/code.h"
#include "spirv/reflection.h"

// One reflection instruction, with its operands looked up. Each kind fills only some fields.
typedef struct {
  uint32_t kind;
  uint32_t function; // of the kernel that it is about; 0 when it is about them all
  uint32_t ordinal, set, binding, offset, size;
  // Specialization ids, a group size, or a kernel's number of arguments and its flags.
  uint32_t numbers[DIMENSIONS], number_count;
  const char *text;
  const uint32_t *more; // the ids of the operands after those
  size_t more_count;
} Fact;

typedef struct {
  Fact *facts;
  size_t count;
} Reflection;

#define each_fact(fact, reflection)                                                                \
  for (const Fact *fact = (reflection)->facts;                                                     \
       fact && fact != (reflection)->facts + (reflection)->count; fact++)

// These two add to a Reflection, whose facts the caller frees. A module may have none.
Error read_reflection(const Code *code, Reflection *all);
// What stands in for reflection: buffers bound in order in set 0, values in order in push
// constants, and the group size in specialization constants 0 to 2.
Error usual_layout(const SprigLaunch *launch, Reflection *usual);

const Fact *find_fact(const Reflection *reflection, uint32_t kind);

// The name and the type of the argument that a fact places. Each is empty if it is not given.
Error read_argument_info(const Code *code, const Fact *fact, const char **name, const char **type);
