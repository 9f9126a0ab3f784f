// What a Vulkan host must know to launch a module's kernels. Lowering decides it and emission
// reports it, as clspv's reflection instructions and as JSON. docs/vulkan.md states the ABI.
#pragma once

#include "utils/assumptions.h"
#include "utils/vec.h"

#include <spirv/unified1/NonSemanticClspvReflection.h>
#include <stdbool.h>

enum { DIMENSIONS = 3 }; // of a range

// Resources are of the kinds that the reflection has instructions for.
typedef enum NonSemanticClspvReflectionInstructions ResourceKind;
#define RESOURCE(name) NonSemanticClspvReflection##name
// NormalizedSamplerMaskPushConstant, which older SPIRV-Headers lack.
#define RESOURCE_SAMPLER_MASK ((ResourceKind)41)

// What clspv's reflection has no instruction for goes in a set of Sprig's own, which clspv's hosts
// skip. Instruction N of that set is the kind SPRIG_RESOURCES + N.
#define SPRIG_REFLECTION "NonSemantic.Sprig.1"
enum { SPRIG_RESOURCES = 64 };
#define RESOURCE_BUFFER_LIMIT ((ResourceKind)(SPRIG_RESOURCES + 1))
#define RESOURCE_BUFFER_IDENTITY ((ResourceKind)(SPRIG_RESOURCES + 2))
#define RESOURCE_LOCAL_MEMORY ((ResourceKind)(SPRIG_RESOURCES + 3))
#define RESOURCE_SUB_GROUPS ((ResourceKind)(SPRIG_RESOURCES + 4))
#define RESOURCE_VARIABLE ((ResourceKind)(SPRIG_RESOURCES + 5))
#define RESOURCE_ASSUMPTION ((ResourceKind)(SPRIG_RESOURCES + 6))

// A kernel's argument, or something that the host gives to every kernel. Each kind uses the few
// fields that emit/vulkan/resources.c lists for it.
typedef struct Resource {
  ResourceKind kind;
  const char *name;
  uint32_t ordinal;
  uint32_t set, binding;
  uint32_t offset, size; // in bytes; for a local argument, the size of an element
  uint32_t spec_ids[DIMENSIONS];
  const uint8_t *data; // `size` bytes
  uint32_t number;     // a literal sampler's mask, or the id of a text for printf
  const char *text;
  const char *symbol; // of the global that stands for a buffer or local argument, if it is used
  Indices sizes;      // of the arguments that follow that id
} Resource;
typedef Vec(Resource) Resources;

typedef struct KernelInterface {
  const char *name;
  Resources arguments;
  // What the host says about image and sampler arguments. These push constants follow the shared
  // ones, and the scalar arguments start at facts_end.
  Resources facts;
  uint32_t facts_end;
  bool prints;
  uint32_t push_constant_size;
  uint32_t required_size[DIMENSIONS]; // zeros, unless the kernel has reqd_work_group_size
  uint32_t required_sub_group_size;   // or 0
  Resources launch; // what else the host must supply or check, in Sprig's own kinds
} KernelInterface;

typedef struct Interface {
  Vec(KernelInterface) kernels;
  Resources shared;
  Resources variables;    // where each is in the buffer of program-scope variables
  bool fixed_group_size;  // every kernel has its required size, and none is specialized
  uint32_t first_spec_id; // otherwise, the size in the first dimension
  // Handed out in order.
  uint32_t next_set, next_spec_id, next_printf_id;
  uint32_t push_constant_size; // what `shared` takes; each kernel's arguments follow
  unsigned assumptions;        // a bit for each Assumption
} Interface;

enum { LITERAL_SAMPLER_SET = 0 }; // when there are any; clvk expects them first

// The kernel-abi pass leaves an image or sampler argument as a call of
// (i32 ordinal, ptr push_constants), and the images pass each use of one as (i32 set, i32 binding).
#define ARGUMENT_FUNCTION "__sprig_argument"
#define DESCRIPTOR_FUNCTION "__sprig_descriptor"

// Metadata on a Workgroup array whose length comes from a specialization constant:
// !{i32 id, i32 units}. The constant counts units, of which an element holds that many.
#define LENGTH_METADATA "sprig.length"
