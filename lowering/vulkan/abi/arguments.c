// Where a kernel's arguments come from. Buffers, images and samplers take the bindings from 0 in
// order, local arrays take specialization constants, and the rest share one block of scalars.
#include "analysis/kernel_info.h"
#include "analysis/needs.h"
#include "lowering/build/calls.h"
#include "lowering/build/edit.h"
#include "lowering/build/variables.h"
#include "lowering/vulkan/abi/abi.h"
#include "utils/llvm/extras.h"

enum { WORD = 4 };

typedef struct Entry {
  Abi *abi;
  Unit *unit;
  KernelInterface *kernel;
  LLVMValueRef function;
  LLVMValueRef pushed, scalars; // the blocks, which may be one
} Entry;

static uint64_t round_up(uint64_t size, uint64_t multiple) {
  return (size + multiple - 1) / multiple * multiple;
}

static ResourceKind kind_of(const Entry *entry, uint32_t ordinal) {
  Unit *unit = entry->unit;
  LLVMValueRef parameter = LLVMGetParam(entry->function, ordinal);
  LLVMTypeRef type = LLVMTypeOf(parameter);
  if (LLVMGetTypeKind(type) == LLVMTargetExtTypeKind)
    return kind_of_handle(unit, entry->function, type);
  if (!is_pointer(type) || byval_type(entry->function, ordinal))
    return RESOURCE(ArgumentPodPushConstant);
  if (space_of(parameter) == SPACE_LOCAL)
    return RESOURCE(ArgumentWorkgroup);
  if (space_of(parameter) == SPACE_FUNCTION)
    unit_error(unit, entry->function, "argument %u points to private memory", ordinal);
  return unit->options->physical_storage_buffers ? RESOURCE(ArgumentPointerPushConstant)
                                                 : RESOURCE(ArgumentStorageBuffer);
}

// For --kernel-arg-strings: OpenCL C's type without its typedefs, or else LLVM's.
static void name_types(Entry *entry) {
  Unit *unit = entry->unit;
  Values types = metadata_of(&unit->scratch, entry->function, "kernel_arg_base_type");
  vec_each(argument, &entry->kernel->arguments)
    argument->text =
        argument->ordinal < types.count
            ? metadata_text(&unit->arena, types.items[argument->ordinal])
            : type_text(&unit->arena, LLVMTypeOf(LLVMGetParam(entry->function, argument->ordinal)));
}

static void list_arguments(Entry *entry) {
  Unit *unit = entry->unit;
  Texts names = parameter_names(&unit->scratch, entry->function);
  for (uint32_t i = 0; i < names.count; i++)
    add_argument(unit, entry->kernel, kind_of(entry, i), names.items[i]);
  if (unit->options->kernel_arg_strings)
    name_types(entry);
  if (unit->options->kernel_info)
    describe_arguments(unit, entry->function, &entry->kernel->arguments);
}

// Lays the scalars out like the members of a C struct that starts at `end`, and returns its end.
static uint64_t lay_out_scalars(Entry *entry, uint64_t end) {
  Unit *unit = entry->unit;
  vec_each(argument, &entry->kernel->arguments) {
    if (!is_pushed_argument(argument))
      continue;
    LLVMTypeRef type = byval_type(entry->function, argument->ordinal);
    // A struct is read a word at a time.
    uint64_t least_align = type ? WORD : 1;
    type = type ? type : LLVMTypeOf(LLVMGetParam(entry->function, argument->ordinal));
    end = round_up(round_up(end, least_align), LLVMABIAlignmentOfType(unit->layout, type));
    argument->offset = (uint32_t)end;
    argument->size = (uint32_t)size_of(unit, type);
    end += size_of(unit, type);
  }
  return round_up(end, WORD);
}

static LLVMValueRef add_block(Entry *entry, uint64_t size, AddressSpace space) {
  Unit *unit = entry->unit;
  // Each word becomes a member of a struct.
  if (size > (uint64_t)MOST_MEMBERS * WORD)
    unit_error(unit, entry->function, "the arguments take more than %d bytes", MOST_MEMBERS * WORD);
  const char *name = arena_printf(&unit->scratch, "%s.scalars", entry->kernel->name);
  return add_external_variable(unit, LLVMArrayType2(unit->i8, size), space, name);
}

static void spill_scalars(Entry *entry) {
  Unit *unit = entry->unit;
  // The reflection has no instruction for a pointer in a storage buffer.
  bool uniform =
      unit->options->scalars == SCALARS_UNIFORM || unit->options->physical_storage_buffers;
  entry->scalars =
      add_block(entry, lay_out_scalars(entry, 0), uniform ? SPACE_UNIFORM : SPACE_STORAGE_BUFFER);
  record_variable(
      unit, entry->scalars,
      (ShaderVariable){.is_bound = true,
                       .descriptor = spill_scalar_arguments(unit, entry->kernel, uniform),
                       .is_read_only = !uniform});
}

static void place_scalars(Entry *entry) {
  const SprigOptions *options = entry->unit->options;
  unsigned limit = entry->unit->target.max_push_constants;
  uint64_t start = reserve_handle_facts(entry->abi, entry->kernel, entry->function);
  uint64_t end = lay_out_scalars(entry, start);
  if (start > limit)
    unit_error(entry->unit, entry->function,
               "the range needs %u bytes of push constants, more than --max-push-constants",
               (unsigned)start);
  bool fits = end == start || (end <= limit && options->scalars == SCALARS_PUSH);
  entry->kernel->push_constant_size = (uint32_t)(fits ? end : start);
  entry->pushed = add_block(entry, entry->kernel->push_constant_size, SPACE_PUSH_CONSTANT);
  if (fits)
    entry->scalars = entry->pushed;
  else
    spill_scalars(entry);
}

static LLVMValueRef add_memory(Entry *entry, Resource *argument, AddressSpace space) {
  Unit *unit = entry->unit;
  const char *name =
      *argument->name ? argument->name : arena_printf(&unit->scratch, "arg%u", argument->ordinal);
  name = arena_printf(&unit->scratch, "%s.%s", entry->kernel->name, name);
  LLVMValueRef variable = add_external_variable(unit, LLVMArrayType2(unit->i8, 0), space, name);
  record_variable(unit, variable, (ShaderVariable){.argument = argument});
  return variable;
}

static LLVMValueRef build_buffer(Entry *entry, Resource *argument, LLVMValueRef parameter) {
  bool constant = space_of(parameter) == SPACE_CONSTANT;
  LLVMValueRef buffer = add_memory(entry, argument, constant ? SPACE_CONSTANT : SPACE_GLOBAL);
  ShaderVariable *record = shader_variable_of(entry->unit, buffer);
  record->is_bound = true;
  record->descriptor = argument->descriptor;
  record->is_unaliased =
      constant || attribute_of(entry->function, argument->ordinal + 1, "noalias");
  return LLVMConstPointerCast(buffer, LLVMTypeOf(parameter));
}

// A block cannot be indexed freely or written, so a struct is copied out of it.
static LLVMValueRef build_struct(Entry *entry, const Resource *argument, LLVMValueRef parameter) {
  Unit *unit = entry->unit;
  LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(unit->builder));
  LLVMTypeRef type = byval_type(entry->function, argument->ordinal);
  LLVMValueRef slot = add_alloca(unit, function, type);
  if (LLVMGetAlignment(slot) < WORD)
    LLVMSetAlignment(slot, WORD);
  for (uint32_t at = 0; at < argument->size;) {
    LLVMTypeRef piece = argument->size - at < WORD ? unit->i8 : unit->i32;
    LLVMValueRef address =
        llvm_build_gep(unit->builder, unit->i8, slot, ARGUMENTS(const_integer(unit->i32, at)));
    LLVMBuildStore(unit->builder,
                   load_from_block(unit, entry->scalars, argument->offset + at, piece), address);
    at += (uint32_t)size_of(unit, piece);
  }
  return LLVMBuildPointerCast(unit->builder, slot, LLVMTypeOf(parameter), "");
}

static LLVMValueRef build_argument(Entry *entry, Resource *argument) {
  LLVMValueRef parameter = LLVMGetParam(entry->function, argument->ordinal);
  if (!LLVMGetFirstUse(parameter))
    return LLVMGetPoison(LLVMTypeOf(parameter));
  if (LLVMGetTypeKind(LLVMTypeOf(parameter)) == LLVMTargetExtTypeKind)
    return build_handle(entry->unit, argument, LLVMTypeOf(parameter), entry->pushed);
  switch (argument->kind) {
  case RESOURCE(ArgumentStorageBuffer):
    return build_buffer(entry, argument, parameter);
  case RESOURCE(ArgumentWorkgroup):
    return add_memory(entry, argument, SPACE_LOCAL);
  default:
    if (byval_type(entry->function, argument->ordinal))
      return build_struct(entry, argument, parameter);
    return load_from_block(entry->unit, entry->scalars, argument->offset, LLVMTypeOf(parameter));
  }
}

Values build_arguments(Abi *abi, KernelInterface *kernel, LLVMValueRef function) {
  Unit *unit = abi->unit;
  Entry entry = {.abi = abi, .unit = unit, .kernel = kernel, .function = function};
  list_arguments(&entry);
  Values arguments = {0};
  if (unit->error)
    return arguments;
  place_scalars(&entry);
  copy_launch_values(abi, kernel, entry.pushed);
  for (uint32_t i = 0; i < kernel->arguments.count && !unit->error; i++)
    vec_push(&unit->scratch, &arguments, build_argument(&entry, &kernel->arguments.items[i]));
  return arguments;
}
