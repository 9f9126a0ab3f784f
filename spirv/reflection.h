// The instructions that tell a Vulkan host how to launch a module's kernels: clspv's, and Sprig's
// own for what those cannot say. The translator's reflection, its JSON and the launcher all read
// the one table of their operands. docs/vulkan.md says what each means.
#pragma once

#include <spirv/unified1/NonSemanticClspvReflection.h>
#include <stdbool.h>
#include <stdint.h>

#define CLSPV_REFLECTION "NonSemantic.ClspvReflection.5"
#define SPRIG_REFLECTION "NonSemantic.Sprig.1"

// One of clspv's instructions, as RESOURCE(ArgumentStorageBuffer), or one of the enumerators below.
typedef uint32_t ResourceKind;
#define RESOURCE(name) NonSemanticClspvReflection##name
enum {
  // NormalizedSamplerMaskPushConstant and WorkgroupVariableSize, which older SPIRV-Headers lack.
  RESOURCE_SAMPLER_MASK = 41,
  RESOURCE_WORKGROUP_VARIABLE_SIZE,

  SPRIG_RESOURCES = 64, // instruction N of Sprig's set is the kind SPRIG_RESOURCES + N
  RESOURCE_BUFFER_LIMIT,
  RESOURCE_BUFFER_IDENTITY,
  RESOURCE_LOCAL_MEMORY,
  RESOURCE_SUB_GROUPS,
  RESOURCE_VARIABLE,
  RESOURCE_ASSUMPTION,
  RESOURCE_DISTINCT_BUFFER,
  RESOURCE_SHORTCUT,
  RESOURCE_MODULE_BUFFER = SPRIG_RESOURCES + 16,
};

typedef enum ResourceField {
  FIELD_NONE, // ends a list
  FIELD_ORDINAL,
  FIELD_SET,
  FIELD_BINDING,
  FIELD_OFFSET,
  FIELD_SIZE,
  FIELD_ELEMENT_SIZE,
  FIELD_REQUIRED_SIZE,
  FIELD_SPEC_ID,
  FIELD_SPEC_IDS,   // three operands
  FIELD_GROUP_SIZE, // three operands
  FIELD_MASK,
  FIELD_PRINTF_ID,
  FIELD_OPERATIONS,
  FIELD_NAME,
  FIELD_TEXT,
  FIELD_DATA,  // a string of hexadecimal digits
  FIELD_SIZES, // all the remaining operands
} ResourceField;

typedef struct ResourceFormat {
  const char *name;   // in the JSON
  bool is_per_kernel; // its first operand is a Kernel instruction
  ResourceField fields[6];
} ResourceFormat;

// NULL for a kind that has no row.
const ResourceFormat *resource_format(ResourceKind kind);
