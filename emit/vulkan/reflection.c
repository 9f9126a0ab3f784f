// The interface as NonSemantic.ClspvReflection instructions, which clvk and PoCL read, and as
// Sprig's own for the rest.
#include "emit/vulkan/resources.h"
#include "emit/vulkan/vulkan.h"

#include <sys/param.h>

static Id reflect(Emitter *e, ResourceKind instruction, Operands operands) {
  Indices list = {0};
  bool is_ours = instruction > SPRIG_RESOURCES;
  Id set = module_import(&e->module, is_ours ? SPRIG_REFLECTION : CLSPV_REFLECTION);
  push_operands(&e->unit->scratch, &list, OPERANDS(set, instruction % SPRIG_RESOURCES));
  push_operands(&e->unit->scratch, &list, operands);
  return module_define(&e->module, SECTION_TRAILER, SpvOpExtInst,
                       type_id(e, LLVMVoidTypeInContext(e->unit->llvm)), operands_in(&list));
}

static Id reflect_argument_info(Emitter *e, const Resource *argument) {
  Id name = module_string(&e->module, argument->name);
  if (!argument->text)
    return reflect(e, RESOURCE(ArgumentInfo), OPERANDS(name));
  Id type = module_string(&e->module, argument->text);
  Qualifiers known = argument->qualifiers;
  if (!known.address)
    return reflect(e, RESOURCE(ArgumentInfo), OPERANDS(name, type));
  Id address = word_id(e, known.address), access = word_id(e, known.access);
  return reflect(e, RESOURCE(ArgumentInfo),
                 OPERANDS(name, type, address, access, word_id(e, known.type)));
}

// `kernel` is 0 for what the kernels share.
static void reflect_resource(Emitter *e, Id kernel, const Resource *resource) {
  Arena *scratch = &e->unit->scratch;
  Indices operands = {0};
  if (kernel)
    vec_push(scratch, &operands, kernel);
  for (const ResourceField *each = resource_format(resource->kind)->fields; *each; each++) {
    FieldValue field = field_value(e->unit, resource, *each);
    if (field.text && strlen(field.text) / sizeof(uint32_t) + 3 > LONGEST_INSTRUCTION)
      refuse(e, "%u bytes of data do not fit in the reflection; use --no-reflection and --reflect",
             resource->size);
    if (field.text)
      vec_push(scratch, &operands, module_string(&e->module, field.text));
    for (unsigned i = 0; i < field.count; i++)
      vec_push(scratch, &operands, word_id(e, field.numbers[i]));
  }
  if (resource->name)
    vec_push(scratch, &operands, reflect_argument_info(e, resource));
  reflect(e, resource->kind, operands_in(&operands));
}

// As OpenCL C spells them. clvk finds the sub-group size here.
static const char *attributes_of(Arena *arena, const KernelInterface *kernel) {
  const uint32_t *size = kernel->required_size;
  const char *text = kernel->hints;
  if (*size)
    text =
        arena_printf(arena, "%s reqd_work_group_size(%u,%u,%u)", text, size[0], size[1], size[2]);
  if (kernel->required_sub_group_size)
    text = arena_printf(arena, "%s intel_reqd_sub_group_size(%u)", text,
                        kernel->required_sub_group_size);
  return text + (*text == ' ');
}

static void reflect_kernel(Emitter *e, const KernelInterface *kernel) {
  Unit *unit = e->unit;
  const uint32_t *size = kernel->required_size;
  const char *attributes = attributes_of(&unit->scratch, kernel);
  // clvk reads all five operands, though the last three are optional.
  Id id = reflect(e, RESOURCE(Kernel),
                  OPERANDS(function_id(e, LLVMGetNamedFunction(unit->module, kernel->name)),
                           module_string(&e->module, entry_name(unit, kernel)),
                           word_id(e, kernel->arguments.count),
                           word_id(e, kernel->prints ? RESOURCE(MayUsePrintf) : 0),
                           module_string(&e->module, attributes)));
  if (*size)
    reflect(e, RESOURCE(PropertyRequiredWorkgroupSize),
            OPERANDS(id, word_id(e, size[0]), word_id(e, size[1]), word_id(e, size[2])));
  vec_each(argument, &kernel->arguments)
    reflect_resource(e, id, argument);
  vec_each(fact, &kernel->facts)
    reflect_resource(e, id, fact);
  vec_each(need, &kernel->launch)
    reflect_resource(e, id, need);
}

// clvk adds these up for CL_KERNEL_LOCAL_MEM_SIZE. An array that the host sizes is empty here.
static void reflect_local_variables(Emitter *e) {
  each_global(variable, e->unit->module) {
    Id id = space_of(variable) == SPACE_LOCAL ? map_get_number(&e->constants, variable) : 0;
    uint64_t size = id ? size_of(e->unit, LLVMGlobalGetValueType(variable)) : 0;
    if (size)
      reflect(e, RESOURCE_WORKGROUP_VARIABLE_SIZE,
              OPERANDS(id, word_id(e, (uint32_t)MIN(size, UINT32_MAX))));
  }
}

void emit_reflection(Emitter *e) {
  e->module.where = NULL;
  require_extension(&e->module, "SPV_KHR_non_semantic_info", "the reflection");
  vec_each(resource, &e->unit->records.interface.shared)
    reflect_resource(e, 0, resource);
  vec_each(kernel, &e->unit->records.interface.kernels)
    reflect_kernel(e, kernel);
  if (e->unit->options->kernel_info)
    reflect_local_variables(e);
  vec_each(variable, &e->unit->records.interface.variables)
    reflect_resource(e, 0, variable);
  vec_each(shortcut, &e->unit->records.interface.shortcuts)
    reflect_resource(e, 0, shortcut);
  for (Assumption one = 0; one < ASSUMPTION_COUNT; one++)
    if (e->unit->records.interface.assumptions >> one & 1)
      reflect_resource(e, 0, &(Resource){RESOURCE_ASSUMPTION, .text = assumption_name(one)});
}
