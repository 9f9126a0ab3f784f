// Shader variables, and the explicit layout of those that the host sees.
#include "emit/vulkan/memory_model.h"
#include "emit/vulkan/vulkan.h"

enum { EXPLICIT_LAYOUT = 2, COHERENT_BLOCK }; // keep these types apart from the undecorated ones

static SpvStorageClass shader_storage_class(Emitter *e, AddressSpace space) {
  switch (space) {
  case SPACE_FUNCTION:
    return SpvStorageClassFunction;
  case SPACE_GLOBAL:
    return SpvStorageClassPhysicalStorageBuffer;
  case SPACE_LOCAL:
    return SpvStorageClassWorkgroup;
  case SPACE_INPUT:
    return SpvStorageClassInput;
  case SPACE_PRIVATE:
    return SpvStorageClassPrivate;
  case SPACE_STORAGE_BUFFER:
    if (e->module.version < 3)
      require_extension(&e->module, "SPV_KHR_storage_buffer_storage_class", "a storage buffer");
    return SpvStorageClassStorageBuffer;
  case SPACE_UNIFORM:
    return SpvStorageClassUniform;
  case SPACE_PUSH_CONSTANT:
    return SpvStorageClassPushConstant;
  default:
    return (SpvStorageClass)refuse(e, "address space %u has no meaning on Vulkan", space);
  }
}

static Id pointer_type(Emitter *e, AddressSpace space, Id pointee) {
  return module_intern(&e->module, SpvOpTypePointer, 0,
                       OPERANDS(shader_storage_class(e, space), pointee));
}

// A device address has no variable to carry Coherent, so the one member of a block does.
static Id coherent_block_type(Emitter *e, LLVMTypeRef member) {
  bool is_new;
  Id id = module_intern_variant(&e->module, SpvOpTypeStruct, 0, OPERANDS(type_id(e, member)),
                                COHERENT_BLOCK, &is_new);
  if (!is_new)
    return id;
  module_decorate(&e->module, id, SpvDecorationBlock, NO_OPERANDS);
  module_add(&e->module, SECTION_DECORATIONS, SpvOpMemberDecorate,
             OPERANDS(id, 0, SpvDecorationOffset, 0));
  if (!has_vulkan_model(e))
    module_add(&e->module, SECTION_DECORATIONS, SpvOpMemberDecorate,
               OPERANDS(id, 0, SpvDecorationCoherent));
  return id;
}

Id shader_pointer_type(Emitter *e, AddressSpace space, LLVMTypeRef type) {
  if (space == SPACE_GLOBAL && is_struct(type))
    return pointer_type(e, space, coherent_block_type(e, member_type(type, 0)));
  uint64_t size = space == SPACE_STORAGE_BUFFER || space == SPACE_GLOBAL
                      ? size_of(e->unit, scalar_of(type))
                      : sizeof(uint32_t);
  if (size < sizeof(uint32_t) && e->unit->options->no_storage_capabilities)
    require_device_feature(&e->module, size == 1 ? FEATURE_STORAGE8 : FEATURE_STORAGE16);
  else if (size < sizeof(uint32_t))
    require_capability(&e->module, size == 1 ? SpvCapabilityStorageBuffer8BitAccess
                                             : SpvCapabilityStorageBuffer16BitAccess);
  return pointer_type(e, space, type_id(e, type));
}

static Id runtime_array_type(Emitter *e, LLVMTypeRef element) {
  bool is_new;
  Id id = module_intern_variant(&e->module, SpvOpTypeRuntimeArray, 0, OPERANDS(type_id(e, element)),
                                EXPLICIT_LAYOUT, &is_new);
  if (is_new)
    module_decorate(&e->module, id, SpvDecorationArrayStride,
                    OPERANDS((uint32_t)size_of(e->unit, element)));
  return id;
}

// A struct of scalars, or of one array without a length.
static Id block_type(Emitter *e, LLVMTypeRef type) {
  uint32_t count = (uint32_t)member_count(type);
  Id *members = arena_array(&e->unit->scratch, Id, count);
  for (uint32_t i = 0; i < count; i++) {
    LLVMTypeRef member = member_type(type, i);
    members[i] =
        is_array(member) ? runtime_array_type(e, LLVMGetElementType(member)) : type_id(e, member);
  }
  bool is_new;
  Id id = module_intern_variant(&e->module, SpvOpTypeStruct, 0, (Operands){members, count},
                                EXPLICIT_LAYOUT, &is_new);
  if (is_new)
    module_decorate(&e->module, id, SpvDecorationBlock, NO_OPERANDS);
  for (uint32_t i = 0; is_new && i < count; i++)
    module_add(&e->module, SECTION_DECORATIONS, SpvOpMemberDecorate,
               OPERANDS(id, i, SpvDecorationOffset,
                        (uint32_t)LLVMOffsetOfElement(e->unit->layout, type, i)));
  return id;
}

// The elements that hold as many units as the specialization constant says.
static Id length_id(Emitter *e, uint32_t spec_id, uint32_t units_per_element) {
  Id units = spec_constant_id(e, spec_id, e->unit->i32, 1), word = type_id(e, e->unit->i32);
  if (units_per_element == 1)
    return units;
  Id padded = module_intern(&e->module, SpvOpSpecConstantOp, word,
                            OPERANDS(SpvOpIAdd, units, word_id(e, units_per_element - 1)));
  return module_intern(&e->module, SpvOpSpecConstantOp, word,
                       OPERANDS(SpvOpUDiv, padded, word_id(e, units_per_element)));
}

static Id contents_type(Emitter *e, LLVMValueRef variable) {
  LLVMTypeRef type = LLVMGlobalGetValueType(variable);
  if (space_of(variable) >= SPACE_STORAGE_BUFFER)
    return block_type(e, type);
  const ShaderVariable *record = shader_variable_of(e->unit, variable);
  if (!record)
    return type_id(e, type);
  Id element = type_id(e, LLVMGetElementType(type));
  return module_intern(
      &e->module, SpvOpTypeArray, 0,
      OPERANDS(element, length_id(e, record->argument->spec_ids[0], record->units_per_element)));
}

static Id initializer_id(Emitter *e, LLVMValueRef variable) {
  LLVMValueRef initializer = LLVMGetInitializer(variable);
  if (!initializer || LLVMIsUndef(initializer))
    return 0;
  if (space_of(variable) == SPACE_LOCAL)
    require_device_feature(&e->module, FEATURE_ZEROED_LOCAL);
  return constant_id(e, initializer);
}

static void decorate_builtin(Emitter *e, LLVMValueRef variable, Id id) {
  const GrammarEntry *entry = builtin_variable_of(variable);
  uint32_t builtin = entry ? entry->value : SpvBuiltInMax;
  if (builtin == SpvBuiltInSubgroupSize || builtin == SpvBuiltInNumSubgroups ||
      builtin == SpvBuiltInSubgroupId || builtin == SpvBuiltInSubgroupLocalInvocationId)
    require_capability(&e->module, SpvCapabilityGroupNonUniform);
  else if (builtin < SpvBuiltInNumWorkgroups || builtin > SpvBuiltInLocalInvocationIndex)
    refuse(e, "this input variable is not available on Vulkan");
  module_decorate(&e->module, id, SpvDecorationBuiltIn, OPERANDS(builtin));
}

void decorate_descriptor(Emitter *e, Id id, Descriptor descriptor) {
  module_decorate(&e->module, id, SpvDecorationDescriptorSet,
                  OPERANDS(set_number(&e->unit->records.interface, descriptor.set)));
  module_decorate(&e->module, id, SpvDecorationBinding, OPERANDS(descriptor.binding));
}

static void decorate_variable(Emitter *e, Id id, const ShaderVariable *record) {
  if (record->is_bound)
    decorate_descriptor(e, id, record->descriptor);
  if (record->is_read_only || (record->is_coherent && !has_vulkan_model(e)))
    module_decorate(&e->module, id,
                    record->is_read_only ? SpvDecorationNonWritable : SpvDecorationCoherent,
                    NO_OPERANDS);
  if (record->is_restricted || record->is_aliased)
    module_decorate(&e->module, id,
                    record->is_restricted ? SpvDecorationRestrict : SpvDecorationAliased,
                    NO_OPERANDS);
}

void emit_shader_variable(Emitter *e, LLVMValueRef variable) {
  e->module.where = variable;
  AddressSpace space = space_of(variable);
  Id pointer = pointer_type(e, space, contents_type(e, variable));
  const uint32_t operands[] = {shader_storage_class(e, space), initializer_id(e, variable)};
  Id id = module_define(&e->module, SECTION_GLOBALS, SpvOpVariable, pointer,
                        (Operands){operands, operands[1] ? 2 : 1});
  map_put_number(&e->module.arena, &e->constants, variable, id);
  if (space == SPACE_INPUT) {
    decorate_builtin(e, variable, id);
  } else {
    module_name(&e->module, id, name_of(variable));
    if (shader_variable_of(e->unit, variable))
      decorate_variable(e, id, shader_variable_of(e->unit, variable));
  }
  arena_reset(&e->unit->scratch);
}
