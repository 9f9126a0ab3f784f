// Gives each root its variable: an array of the type that its accesses share, or else of integers.
// A buffer has no one type. Vulkan lets variables share a descriptor, so it has a view for each.
#include "lowering/build/edit.h"
#include "lowering/build/variables.h"
#include "lowering/vulkan/pointers/contents.h"
#include "lowering/vulkan/pointers/explain.h"
#include "utils/llvm/extras.h"

#include <sys/param.h>

enum {
  WORD = 4,
  MOST_CONSTITUENTS = 65532, // of an OpConstantComposite, whose length is a 16-bit count of words
};

static void note_types(const Unit *unit, Usage *usage, const Access *access) {
  LLVMTypeRef type = accessed_type(unit, access->instruction);
  LLVMTypeRef scalar = scalar_of(type);
  uint32_t piece = piece_size(unit, type, access->align, WORD);
  bool first = !usage->count++;
  usage->type =
      (first || usage->type == type) && access->align >= size_of(unit, type) ? type : NULL;
  usage->scalar =
      (first || usage->scalar == scalar) && access->align >= size_of(unit, scalar) ? scalar : NULL;
  usage->narrowest = first || piece < usage->narrowest ? piece : usage->narrowest;
  usage->widest = piece > usage->widest ? piece : usage->widest;
  if (is_atomic(access->instruction))
    usage->atomic = MAX(usage->atomic, (uint32_t)size_of(unit, type));
}

static void note_vector(const Unit *unit, Usage *usage, const Access *access) {
  LLVMTypeRef type = accessed_type(unit, access->instruction);
  ScaledOffset offset = access->location.offset;
  if (is_vector(type) && lanes_of(type) != 3 && access->align >= size_of(unit, type) &&
      (!usage->vector || lanes_of(type) > lanes_of(usage->vector)))
    usage->vector = type;
  if (!is_vector(type) && LLVMGetVolatile(access->instruction)) // it may be a matrix's probe
    usage->load_strides |= (uint32_t)size_of(unit, type);
  else if (offset.index && LLVMIsALoadInst(access->instruction))
    usage->load_strides |= MAX(lowest_bit((uint64_t)offset.scale), access->align);
}

void note_usage(Pointers *pointers, const Access *access) {
  const Instance *instance = access->instance;
  Unit *unit = pointers->unit;
  LLVMValueRef instruction = access->instruction;
  LLVMTypeRef scalar = scalar_of(accessed_type(unit, instruction));
  if (!is_float(scalar) && (!is_integer(scalar) || scalar == unit->i1)) {
    unit_error(unit, instruction, "Vulkan cannot keep a %s in memory",
               type_text(pointers->arena, scalar));
    return;
  }
  Root *root = access->location.root;
  Usage *usage = &root->usage;
  Usage before = *usage;
  note_types(unit, usage, access);
  if (root->kind == ROOT_LOCAL)
    note_vector(unit, usage, access);
  if (unit->options->report)
    explain_storage(pointers, access, &before);
  usage->written |= !LLVMIsALoadInst(instruction);
  usage->watched |= LLVMGetVolatile(instruction) || is_atomic(instruction);
  usage->elsewhere |= root->frame != instance;
  // In the GLSL450 memory model, a barrier makes only Coherent memory visible to others.
  const Kernel *kernel = instance->kernel ? instance->kernel : &pointers->everywhere;
  usage->coherent |= kernel->orders_memory || LLVMGetVolatile(instruction);
}

static LLVMTypeRef integer_of_size(const Unit *unit, uint32_t size) {
  return target_has_width(&unit->target, 8 * size) ? LLVMIntTypeInContext(unit->llvm, 8 * size)
                                                   : unit->i32;
}

// Each lane of a vector is a memory location of its own (Vulkan, "Memory Location"), so an array of
// vectors serves scalar accesses too. But finding a lane that varies takes a shift and a mask,
// which is too much for a load: a tile is read many more times than it is written.
static bool prefers_vectors(const Unit *unit, const Root *root) {
  const Usage *usage = &root->usage;
  return usage->vector && !usage->atomic &&
         (root->size | usage->load_strides) % size_of(unit, usage->vector) == 0;
}

static LLVMTypeRef choose_element(Unit *unit, const Root *root) {
  const Usage *usage = &root->usage;
  bool has_data = root->contents && root->contents->bytes;
  if (usage->scalar &&
      target_has_width(&unit->target, 8 * (unsigned)size_of(unit, usage->scalar))) {
    if (usage->type && !has_data)
      return usage->type;
    return prefers_vectors(unit, root) ? usage->vector : usage->scalar;
  }
  if (root->kind != ROOT_LOCAL)
    return integer_of_size(unit, usage->widest);
  // Another work-item may store to the rest of an element, so storing a part would take atomics.
  return integer_of_size(unit, usage->atomic ? usage->atomic : usage->narrowest);
}

static LLVMTypeRef array_for(const Unit *unit, const Root *root) {
  uint64_t stride = size_of(unit, root->element);
  return LLVMArrayType2(root->element, root->size ? (root->size + stride - 1) / stride : 1);
}

static LLVMValueRef initializer_for(const Unit *unit, const Root *root) {
  LLVMTypeRef array = array_for(unit, root);
  if (!root->contents)
    return NULL;
  if (!root->contents->bytes)
    return LLVMConstNull(array);
  return LLVMConstDataArray(root->element, (const char *)root->contents->bytes,
                            size_of(unit, array));
}

// The host fills these buffers from the reflection.
static void allocate_data_buffer(Pointers *pointers, Root *root, ResourceKind kind) {
  enum { ALIGN = 16 };
  Unit *unit = pointers->unit;
  uint32_t size = (uint32_t)root->size / ALIGN * ALIGN + ALIGN;
  uint8_t *data = arena_alloc(&unit->arena, size);
  if (root->contents && root->contents->bytes)
    memcpy(data, root->contents->bytes, root->size);
  ShaderVariable record = {.is_bound = true,
                           .descriptor = share_data_buffer(unit, kind, data, size),
                           .is_unaliased = true};
  root->record = arena_copy(pointers->arena, &record, sizeof record);
  root->space = SPACE_STORAGE_BUFFER;
  root->element = NULL;
}

// The host counts in the narrowest unit that the kernel accesses, since clvk rounds the count down.
static LLVMValueRef add_local_argument(Unit *unit, const Root *root) {
  uint32_t element = (uint32_t)size_of(unit, root->element), narrowest = root->usage.narrowest;
  bool is_exact = root->usage.type == root->element;
  Resource *argument = root->record->argument;
  argument->size = is_exact || element < narrowest ? element : narrowest;
  vec_each(sharer, &root->sharers) {
    sharer->argument->size = argument->size;
    sharer->argument->spec_ids[0] = argument->spec_ids[0];
  }
  LLVMValueRef variable =
      add_internal_variable(unit, LLVMArrayType2(root->element, 0), SPACE_LOCAL, root->name, NULL);
  record_variable(unit, variable,
                  (ShaderVariable){argument, .units_per_element = element / argument->size});
  return variable;
}

static LLVMValueRef add_local(Unit *unit, const Root *root) {
  if (root->record)
    return add_local_argument(unit, root);
  if (root->contents && root->contents->bytes)
    unit_error(unit, root->value, "local memory cannot have an initialiser");
  else if (LLVMIsDeclaration(root->value))
    unit_error(unit, root->value, "it is not defined in this module, and Vulkan cannot link");
  return add_internal_variable(unit, array_for(unit, root), SPACE_LOCAL, root->name,
                               initializer_for(unit, root));
}

// A struct of words, since an array's elements would be 16 bytes apart in a uniform buffer.
static LLVMValueRef add_block(Unit *unit, const Root *root) {
  unsigned count = (unsigned)root->size / WORD;
  LLVMTypeRef *words = arena_array(&unit->scratch, LLVMTypeRef, count);
  for (unsigned i = 0; i < count; i++)
    words[i] = unit->i32;
  LLVMValueRef variable = add_external_variable(
      unit, LLVMStructTypeInContext(unit->llvm, words, count, false), root->space, root->name);
  if (root->record)
    record_variable(unit, variable, *root->record);
  return variable;
}

static LLVMValueRef add_variable(Unit *unit, const Root *root) {
  if (root->kind == ROOT_BLOCK)
    return add_block(unit, root);
  if (root->kind == ROOT_LOCAL)
    return add_local(unit, root);
  if (root->space == SPACE_PRIVATE)
    return add_internal_variable(unit, array_for(unit, root), SPACE_PRIVATE, root->name,
                                 initializer_for(unit, root));
  LLVMValueRef slot = add_alloca(unit, root->frame->function, array_for(unit, root));
  LLVMSetValueName2(slot, root->name, strlen(root->name));
  return slot;
}

static bool is_variable(const Root *root) { return root->kind == ROOT_VARIABLE && root->value; }

static bool host_sets_variables(const Pointers *pointers) {
  vec_each(root, &pointers->roots.all)
    if (is_variable(*root) && LLVMIsExternallyInitialized((*root)->value))
      return true;
  return false;
}

static void report_variables(Pointers *pointers) {
  Unit *unit = pointers->unit;
  vec_each(each, &pointers->roots.all) {
    const Root *root = *each;
    if (is_variable(root))
      add_named_variable(unit, root->name, (uint32_t)root->start, (uint32_t)root->size);
  }
}

static void allocate(Pointers *pointers, Root *root) {
  Unit *unit = pointers->unit;
  if (root->kind == ROOT_BUFFER || root->kind == ROOT_DEVICE) {
    root->space = root->kind == ROOT_BUFFER ? SPACE_STORAGE_BUFFER : SPACE_GLOBAL;
    return;
  }
  root->element = root->kind == ROOT_BLOCK ? unit->i32 : choose_element(unit, root);
  bool too_long = root->contents && root->contents->bytes && root->kind < POOL_COUNT &&
                  member_count(array_for(unit, root)) > MOST_CONSTITUENTS;
  if (root->kind == ROOT_VARIABLE && (root->usage.written || host_sets_variables(pointers))) {
    allocate_data_buffer(pointers, root, RESOURCE(ProgramScopeVariablesStorageBuffer));
    report_variables(pointers);
  } else if (too_long || (root->kind == ROOT_TABLE && unit->options->constants_in_buffer)) {
    allocate_data_buffer(pointers, root, RESOURCE(ConstantDataStorageBuffer));
  } else {
    if (root->kind == ROOT_BLOCK || root->kind == ROOT_LOCAL)
      root->space = space_of(root->value);
    else
      root->space = root->usage.elsewhere ? SPACE_PRIVATE : SPACE_FUNCTION;
    vec_push(pointers->arena, &root->views, (View){root->element, add_variable(unit, root)});
  }
}

void allocate_storage(Pointers *pointers) {
  vec_each(root, &pointers->roots.all)
    if ((*root)->usage.count)
      allocate(pointers, *root);
  // The variables take over the names, now that no message can need them.
  vec_each(each, &pointers->roots.all) {
    Root *root = *each;
    if (root->value && root->usage.count)
      LLVMSetValueName2(root->value, "", 0);
    if (root->views.count)
      LLVMSetValueName2(root->views.items->variable, root->name, strlen(root->name));
  }
  vec_each(root, &pointers->roots.all)
    if ((*root)->record && (*root)->record->descriptor.set == SET_PRINTF)
      share_printf_buffer(pointers->unit);
}

LLVMValueRef view_of(Pointers *pointers, Root *root, LLVMTypeRef element) {
  Unit *unit = pointers->unit;
  vec_each(view, &root->views)
    if (view->element == element)
      return view->variable;
  LLVMTypeRef array = LLVMArrayType2(element, 0);
  LLVMValueRef variable = add_external_variable(
      unit, LLVMStructTypeInContext(unit->llvm, &array, 1, false), root->space, root->name);
  vec_push(pointers->arena, &root->views, (View){element, variable});
  return variable;
}
