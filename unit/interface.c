#include "unit/interface.h"

#include "unit/unit.h"

enum { WORD = 4 };

uint32_t set_number(const Interface *interface, DescriptorSet set) {
  uint32_t number = 0;
  for (DescriptorSet before = 0; before < set; before++)
    number += interface->uses_set[before];
  return number;
}

static Descriptor take_descriptor(Unit *unit, DescriptorSet set, uint32_t binding) {
  unit->records.interface.uses_set[set] = true;
  return (Descriptor){set, binding};
}

static uint32_t take_spec_ids(Unit *unit, uint32_t count) {
  uint32_t first = unit->records.interface.next_spec_id;
  if (__builtin_add_overflow(first, count, &unit->records.interface.next_spec_id))
    unit_error(unit, NULL, "--first-spec-id=%u leaves too few ids for the module's constants",
               unit->options->first_spec_id);
  return first;
}

static void share(Unit *unit, Resource resource) {
  vec_push(&unit->arena, &unit->records.interface.shared, resource);
}

void add_kernel(Unit *unit, KernelInterface kernel) {
  vec_push(&unit->arena, &unit->records.interface.kernels, kernel);
}

void choose_group_size(Unit *unit, uint32_t first_spec_id) {
  Interface *interface = &unit->records.interface;
  // The last groups of a non-uniform range are smaller than the required size.
  interface->fixed_group_size = !unit->options->non_uniform;
  vec_each(kernel, &interface->kernels)
    interface->fixed_group_size &= kernel->required_size[0] != 0;
  interface->first_spec_id = interface->next_spec_id = first_spec_id;
  if (interface->fixed_group_size)
    take_spec_ids(unit, DIMENSIONS);
  else
    share_spec_constants(unit, RESOURCE(SpecConstantWorkgroupSize), DIMENSIONS);
}

void reserve_sampler_set(Unit *unit) {
  unit->records.interface.uses_set[SET_LITERAL_SAMPLERS] = true;
}

void add_argument(Unit *unit, KernelInterface *kernel, ResourceKind kind, const char *name) {
  Resource argument = {kind, arena_printf(&unit->arena, "%s", name),
                       .ordinal = kernel->arguments.count};
  if (kind == RESOURCE(ArgumentWorkgroup)) {
    argument.spec_ids[0] = take_spec_ids(unit, 1);
    argument.size = 1; // until the pointers pass has seen how it is accessed
  } else if (!is_pushed_argument(&argument)) {
    argument.descriptor = take_descriptor(unit, SET_ARGUMENTS, kernel->binding_count++);
  }
  vec_push(&unit->arena, &kernel->arguments, argument);
}

Descriptor spill_scalar_arguments(Unit *unit, KernelInterface *kernel, bool to_uniform) {
  Descriptor descriptor = take_descriptor(unit, SET_ARGUMENTS, kernel->binding_count++);
  vec_each(argument, &kernel->arguments) {
    if (!is_pushed_argument(argument))
      continue;
    argument->descriptor = descriptor;
    if (argument->kind == RESOURCE(ArgumentPointerPushConstant))
      argument->kind = RESOURCE(ArgumentPointerUniform);
    else
      argument->kind =
          to_uniform ? RESOURCE(ArgumentPodUniform) : RESOURCE(ArgumentPodStorageBuffer);
  }
  return descriptor;
}

uint32_t share_spec_constants(Unit *unit, ResourceKind kind, uint32_t count) {
  uint32_t first = take_spec_ids(unit, count);
  share(unit, (Resource){kind, .spec_ids = {first, first + 1, first + 2}});
  return first;
}

uint32_t share_push_constant(Unit *unit, ResourceKind kind) {
  enum { SIZE = DIMENSIONS * WORD, ALIGN = 16 }; // of a uint3
  uint32_t offset = (unit->records.interface.push_constant_size + ALIGN - 1) / ALIGN * ALIGN;
  share(unit, (Resource){kind, .offset = offset, .size = SIZE});
  unit->records.interface.push_constant_size = offset + SIZE;
  return offset;
}

Descriptor share_literal_sampler(Unit *unit, uint32_t mask) {
  uint32_t count = 0;
  vec_each(resource, &unit->records.interface.shared) {
    if (resource->kind == RESOURCE(LiteralSampler) && resource->number == mask)
      return resource->descriptor;
    count += resource->kind == RESOURCE(LiteralSampler);
  }
  Descriptor descriptor = take_descriptor(unit, SET_LITERAL_SAMPLERS, count);
  share(unit, (Resource){RESOURCE(LiteralSampler), .descriptor = descriptor, .number = mask});
  return descriptor;
}

Descriptor share_data_buffer(Unit *unit, ResourceKind kind, const uint8_t *data, uint32_t size) {
  Descriptor descriptor =
      take_descriptor(unit, SET_MODULE_DATA, unit->records.interface.data_buffer_count++);
  share(unit, (Resource){kind, .descriptor = descriptor, .size = size, .data = data});
  return descriptor;
}

Descriptor share_module_buffer(Unit *unit, const char *name, uint32_t size) {
  Descriptor descriptor = share_data_buffer(unit, RESOURCE_MODULE_BUFFER, NULL, size);
  vec_last(&unit->records.interface.shared).text = name;
  return descriptor;
}

uint32_t share_printf_text(Unit *unit, const char *text, Indices sizes) {
  uint32_t id = unit->records.interface.next_printf_id++;
  share(unit, (Resource){RESOURCE(PrintfInfo), .number = id, .text = text, .sizes = sizes});
  return id;
}

void share_printf_buffer(Unit *unit) {
  share(unit, (Resource){RESOURCE(PrintfBufferStorageBuffer),
                         .descriptor = take_descriptor(unit, SET_PRINTF, 0),
                         .size = unit->options->printf_buffer_size});
}

uint32_t ask_about_handle(Unit *unit, KernelInterface *kernel, ResourceKind kind,
                          uint32_t ordinal) {
  vec_each(fact, &kernel->facts)
    if (fact->kind == kind && fact->ordinal == ordinal)
      return fact->offset;
  uint32_t offset = unit->records.interface.push_constant_size + (WORD * kernel->facts.count);
  if (offset >= kernel->facts_end)
    unit_error(unit, NULL, "the formats of the images of '%s' need more than --max-push-constants",
               kernel->name);
  vec_push(&unit->arena, &kernel->facts,
           (Resource){kind, .ordinal = ordinal, .offset = offset, .size = WORD});
  return offset;
}

void add_launch_need(Unit *unit, KernelInterface *kernel, Resource need) {
  vec_push(&unit->arena, &kernel->launch, need);
}

uint32_t ask_for_identity(Unit *unit, KernelInterface *kernel, uint32_t ordinal) {
  uint32_t id = take_spec_ids(unit, 1);
  add_launch_need(unit, kernel,
                  (Resource){RESOURCE_BUFFER_IDENTITY, .ordinal = ordinal, .spec_ids = {id}});
  return id;
}

bool offer_shortcut(Unit *unit, Shortcut shortcut, uint32_t *spec_id) {
  Interface *interface = &unit->records.interface;
  if (!(unit->target.shortcuts >> shortcut & 1) || !interface->kernels.count)
    return false;
  vec_each(offered, &interface->shortcuts)
    if (offered->number == shortcut) {
      *spec_id = offered->spec_ids[0];
      return true;
    }
  if (interface->next_spec_id == UINT32_MAX)
    return false;
  *spec_id = take_spec_ids(unit, 1);
  vec_push(&unit->arena, &interface->shortcuts,
           (Resource){RESOURCE_SHORTCUT, .spec_ids = {*spec_id}, .number = shortcut,
                      .text = shortcut_name(shortcut)});
  return true;
}

void add_named_variable(Unit *unit, const char *name, uint32_t offset, uint32_t size) {
  vec_push(&unit->arena, &unit->records.interface.variables,
           (Resource){RESOURCE_VARIABLE, .text = arena_printf(&unit->arena, "%s", name),
                      .offset = offset, .size = size});
}
