// What a Vulkan host must know to launch a module's kernels. The functions here are the only ones
// that fill it in, by clspv's ABI; docs/vulkan.md states that. Emission reports it, as reflection
// instructions and as JSON.
#pragma once

#include "spirv/assumptions.h"
#include "spirv/reflection.h"
#include "spirv/shortcuts.h"
#include "utils/vec.h"

enum { DIMENSIONS = 3 }; // of a range

// What a descriptor set is for. Those in use are numbered from 0 in this order, as clvk expects.
typedef enum DescriptorSet {
  SET_LITERAL_SAMPLERS,
  SET_ARGUMENTS,
  SET_MODULE_DATA,
  SET_PRINTF,
  SET_COUNT
} DescriptorSet;

typedef struct Descriptor {
  DescriptorSet set;
  uint32_t binding;
} Descriptor;

// As clGetKernelArgInfo reports them. All are 0 when they are not known.
typedef struct Qualifiers {
  uint32_t address, access, type;
} Qualifiers;

// A kernel's argument, or something that the host gives to every kernel. Each kind uses the few
// fields that spirv/reflection.c lists for it.
typedef struct Resource {
  ResourceKind kind;
  const char *name;
  uint32_t ordinal;
  Descriptor descriptor;
  uint32_t offset, size; // in bytes; for a local argument, the size of an element
  uint32_t spec_ids[DIMENSIONS];
  const uint8_t *data; // `size` bytes
  uint32_t number;     // a literal sampler's mask, or the id of a text for printf
  const char *text;
  Qualifiers qualifiers; // of an argument, whose type is `text`
  Indices sizes;         // of the arguments that follow that id
} Resource;
typedef Vec(Resource) Resources;

typedef struct KernelInterface {
  const char *name;
  Resources arguments;
  // What the host says about image and sampler arguments. These push constants follow the shared
  // ones, and the scalar arguments start at facts_end.
  Resources facts;
  uint32_t facts_end;
  uint32_t binding_count;
  bool prints;
  uint32_t push_constant_size;
  uint32_t required_size[DIMENSIONS]; // zeros, unless the kernel has reqd_work_group_size
  uint32_t required_sub_group_size;   // or 0
  const char *hints;                  // see kernel_hints
  Resources launch; // what else the host must supply or check, in Sprig's own kinds
} KernelInterface;

typedef struct Interface {
  Vec(KernelInterface) kernels;
  Resources shared;
  Resources variables;    // where each is in the buffer of program-scope variables
  Resources shortcuts;    // the constants that let a host skip emulations and workarounds
  bool fixed_group_size;  // every kernel has its required size, and none is specialized
  uint32_t first_spec_id; // otherwise, the size in the first dimension
  bool uses_set[SET_COUNT];
  uint32_t data_buffer_count, next_spec_id, next_printf_id;
  uint32_t push_constant_size; // what `shared` takes; each kernel's arguments follow
  unsigned assumptions;        // a bit for each Assumption
} Interface;

struct Unit;

uint32_t set_number(const Interface *interface, DescriptorSet set);

// First all the kernels are added, which does not move them afterwards, and then this follows. The
// module's own specialization ids are below `first_spec_id`.
void add_kernel(struct Unit *unit, KernelInterface kernel);
void choose_group_size(struct Unit *unit, uint32_t first_spec_id);
// For a module that may go on to have literal samplers.
void reserve_sampler_set(struct Unit *unit);

// A buffer, an image or a sampler gets a binding, and a local array a specialization id. The
// caller lays out the scalars.
void add_argument(struct Unit *unit, KernelInterface *kernel, ResourceKind kind, const char *name);
static inline bool is_pushed_argument(const Resource *argument) {
  return argument->kind == RESOURCE(ArgumentPodPushConstant) ||
         argument->kind == RESOURCE(ArgumentPointerPushConstant);
}
// Moves the kernel's scalars from push constants to a buffer of their own.
Descriptor spill_scalar_arguments(struct Unit *unit, KernelInterface *kernel, bool to_uniform);

// Each of these returns what the code needs to find the resource: an id, an offset or a descriptor.
uint32_t share_spec_constants(struct Unit *unit, ResourceKind kind, uint32_t count);
uint32_t share_push_constant(struct Unit *unit, ResourceKind kind);
Descriptor share_literal_sampler(struct Unit *unit, uint32_t mask);
Descriptor share_data_buffer(struct Unit *unit, ResourceKind kind, const uint8_t *data,
                             uint32_t size);
// A buffer that the host zeroes once and keeps between launches.
Descriptor share_module_buffer(struct Unit *unit, const char *name, uint32_t size);
uint32_t share_printf_text(struct Unit *unit, const char *text, Indices sizes);
uint32_t ask_about_handle(struct Unit *unit, KernelInterface *kernel, ResourceKind kind,
                          uint32_t ordinal);
uint32_t ask_for_identity(struct Unit *unit, KernelInterface *kernel, uint32_t ordinal);

// Whether the host is to choose, by the constant `spec_id`. Ask only where the module has the
// choice, and after all of the ABI's ids are taken.
bool offer_shortcut(struct Unit *unit, Shortcut shortcut, uint32_t *spec_id);

#define PRINTF_DESCRIPTOR ((Descriptor){SET_PRINTF, 0})
void share_printf_buffer(struct Unit *unit);

void add_launch_need(struct Unit *unit, KernelInterface *kernel, Resource need);
void add_named_variable(struct Unit *unit, const char *name, uint32_t offset, uint32_t size);
