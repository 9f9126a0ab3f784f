// The memory model, the entry points and their execution modes.
#include "analysis/call_tree.h"
#include "emit/emitter.h"

enum { VERSION_THAT_LISTS_ALL_VARIABLES = 4 };

static uint32_t integer_in(LLVMValueRef operand) {
  return operand && LLVMIsAConstantInt(operand) ? (uint32_t)LLVMConstIntGetZExtValue(operand) : 0;
}

// Drivers choose the builtins to link by this. OpenCL C 1.2 is 102000.
static void emit_source(Emitter *e) {
  Values versions = named_metadata(&e->unit->scratch, e->unit->module, "opencl.ocl.version");
  Values version = metadata_operands(&e->unit->scratch, versions.count ? versions.items[0] : NULL);
  if (version.count == 2)
    module_add(&e->module, SECTION_STRINGS, SpvOpSource,
               OPERANDS(SpvSourceLanguageOpenCL_C, integer_in(version.items[0]) * 100000 +
                                                       integer_in(version.items[1]) * 1000));
}

void emit_opencl_preamble(Emitter *e) {
  require_capability(&e->module, SpvCapabilityAddresses);
  require_capability(&e->module, SpvCapabilityKernel);
  SpvAddressingModel addressing = e->unit->size_type == e->unit->i64 ? SpvAddressingModelPhysical64
                                                                     : SpvAddressingModelPhysical32;
  module_add(&e->module, SECTION_MEMORY_MODEL, SpvOpMemoryModel,
             OPERANDS(addressing, SpvMemoryModelOpenCL));
  emit_source(e);
}

void add_execution_mode(Emitter *e, LLVMValueRef kernel, SpvExecutionMode mode, Operands operands) {
  require_entry(&e->module, grammar_by_value(&grammar_modes, mode));
  Indices list = {0};
  push_operands(&e->unit->scratch, &list, OPERANDS(function_id(e, kernel), mode));
  push_operands(&e->unit->scratch, &list, operands);
  module_add(&e->module, SECTION_MODES, SpvOpExecutionMode, operands_in(&list));
}

static Values reached_from(Emitter *e, LLVMValueRef kernel) {
  return call_tree_from(call_tree_of(e->unit), &e->unit->scratch, kernel);
}

void declare_entry_point(Emitter *e, LLVMValueRef kernel, SpvExecutionModel model,
                         const char *name) {
  Arena *scratch = &e->unit->scratch;
  Indices interface = {0};
  Map listed = {0};
  Values reached = reached_from(e, kernel);
  vec_each(global, &reached) {
    const Summary *summary = map_get(&e->summaries, *global);
    if (summary) {
      vec_each(variable, &summary->variables)
        if (!map_entry(scratch, &listed, *variable)->number++)
          vec_push(scratch, &interface, *variable);
    } else if (e->module.version >= VERSION_THAT_LISTS_ALL_VARIABLES ||
               space_of(*global) == SPACE_INPUT) {
      vec_push(scratch, &interface, constant_id(e, *global));
    }
  }
  if (e->module.version >= VERSION_THAT_LISTS_ALL_VARIABLES) // listing unused ones is allowed
    push_operands(scratch, &interface, operands_in(&e->tables));
  module_add(
      &e->module, SECTION_ENTRY_POINTS, SpvOpEntryPoint,
      with_string(scratch, OPERANDS(model, function_id(e, kernel)), name, operands_in(&interface)));
}

static void add_modes_from_metadata(Emitter *e, LLVMValueRef kernel) {
  static const struct {
    const char *metadata;
    SpvExecutionMode mode;
    unsigned count;
  } modes[] = {{"reqd_work_group_size", SpvExecutionModeLocalSize, 3},
               {"work_group_size_hint", SpvExecutionModeLocalSizeHint, 3},
               {"intel_reqd_sub_group_size", SpvExecutionModeSubgroupSize, 1}};
  for (size_t i = 0; i < COUNT_OF(modes); i++) {
    Values given = metadata_of(&e->unit->scratch, kernel, modes[i].metadata);
    uint32_t sizes[] = {1, 1, 1};
    for (unsigned j = 0; j < given.count && j < modes[i].count; j++)
      sizes[j] = integer_in(given.items[j]);
    if (given.count)
      add_execution_mode(e, kernel, modes[i].mode, (Operands){sizes, modes[i].count});
  }
}

// Without this mode a driver may fuse any multiply and add (SPIR-V, "Execution Mode").
static void forbid_contraction_if_needed(Emitter *e, LLVMValueRef kernel) {
  bool forbidden = false;
  Values reached = reached_from(e, kernel);
  vec_each(global, &reached) {
    const Summary *summary = map_get(&e->summaries, *global);
    forbidden |= summary && summary->forbids_contraction;
  }
  if (forbidden)
    add_execution_mode(e, kernel, SpvExecutionModeContractionOff, NO_OPERANDS);
}

static void add_modes(Emitter *e, LLVMValueRef kernel) {
  add_modes_from_metadata(e, kernel);
  forbid_contraction_if_needed(e, kernel);
}

static void declare_kernel(Emitter *e, LLVMValueRef kernel) {
  declare_entry_point(e, kernel, SpvExecutionModelKernel, name_of(kernel));
}

static void for_each_kernel(Emitter *e, void (*visit)(Emitter *, LLVMValueRef)) {
  each_function(function, e->unit->module)
    if (is_kernel(function) && !LLVMIsDeclaration(function)) {
      e->module.where = function;
      visit(e, function);
      arena_reset(&e->unit->scratch);
    }
}

void emit_opencl_entry_points(Emitter *e) {
  for_each_kernel(e, add_modes); // first, since a mode may raise the version
  for_each_kernel(e, declare_kernel);
  // SPIR-V, "Universal Validation Rules": a module has an entry point or can be linked.
  if (!e->module.sections[SECTION_ENTRY_POINTS].count)
    require_capability(&e->module, SpvCapabilityLinkage);
}
