// The memory model, the entry points and their execution modes.
#include "analysis/kernel_modes.h"
#include "emit/emitter.h"

enum { VERSION_THAT_LISTS_ALL_VARIABLES = 4 };

void emit_opencl_preamble(Emitter *e) {
  enum { MOST_BUILTINS = 32 }; // OpenCL has 22 such variables
  if (target_has_quirk(&e->unit->target, QUIRK_HIGH_IDS))
    e->module.last_id = e->module.spare_ids = MOST_BUILTINS;
  require_capability(&e->module, SpvCapabilityAddresses);
  require_capability(&e->module, SpvCapabilityKernel);
  SpvAddressingModel addressing = e->unit->size_type == e->unit->i64 ? SpvAddressingModelPhysical64
                                                                     : SpvAddressingModelPhysical32;
  module_add(&e->module, SECTION_MEMORY_MODEL, SpvOpMemoryModel,
             OPERANDS(addressing, SpvMemoryModelOpenCL));
  emit_module_metadata(e);
}

void add_execution_mode(Emitter *e, LLVMValueRef kernel, SpvExecutionMode mode, Operands operands) {
  // The first of a kind wins. The float controls come once for each width.
  uint64_t width = mode >= SpvExecutionModeDenormPreserve &&
                           mode <= SpvExecutionModeRoundingModeRTZ && operands.count
                       ? operands.items[0]
                       : 0;
  if (map_entry(&e->module.arena, &e->modes,
                (uint64_t)function_id(e, kernel) << 32 | width << 16 | mode)
          ->number++)
    return;
  const GrammarEntry *entry = grammar_by_value(&grammar_modes, mode);
  require_entry(&e->module, entry);
  Indices list = {0};
  push_operands(&e->unit->scratch, &list, OPERANDS(function_id(e, kernel), mode));
  push_operands(&e->unit->scratch, &list, operands);
  module_add(&e->module, SECTION_MODES,
             require_if_takes_ids(&e->module, entry) ? SpvOpExecutionModeId : SpvOpExecutionMode,
             operands_in(&list));
}

static void add_ids(Reach *reach, const Indices *ids) {
  vec_each(id, ids)
    add_reached_fact(reach, *id, NULL);
}

static void find_interface(Reach *reach, LLVMValueRef global, void *emitter) {
  Emitter *e = emitter;
  bool lists_all = e->module.version >= VERSION_THAT_LISTS_ALL_VARIABLES;
  const Summary *summary = map_get(&e->summaries, global);
  if (summary) {
    add_ids(reach, &summary->variables);
    if (lists_all)
      add_ids(reach, &summary->descriptors);
  } else if (lists_all || space_of(global) == SPACE_INPUT) {
    add_reached_fact(reach, constant_id(e, global), NULL);
  }
}

void declare_entry_point(Emitter *e, LLVMValueRef kernel, SpvExecutionModel model,
                         const char *name) {
  Arena *scratch = &e->unit->scratch;
  if (!e->interfaces)
    e->interfaces = gather_facts(e->unit, &e->module.arena, find_interface, e);
  Indices interface = {0};
  Facts variables = facts_from(e->interfaces, scratch, kernel);
  vec_each(variable, &variables)
    vec_push(scratch, &interface, (Id)variable->key);
  if (e->module.version >= VERSION_THAT_LISTS_ALL_VARIABLES) // listing unused ones is allowed
    push_operands(scratch, &interface, operands_in(&e->tables));
  module_add(
      &e->module, SECTION_ENTRY_POINTS, SpvOpEntryPoint,
      with_string(scratch, OPERANDS(model, function_id(e, kernel)), name, operands_in(&interface)));
}

// The high half is the number of lanes, and the low half the type: i8, i16, i32, i64, half, float
// or double (SPIR-V, "Execution Mode").
static void add_vector_hint(Emitter *e, LLVMValueRef kernel, LLVMTypeRef type) {
  if (!type || !(is_integer(scalar_of(type)) || is_float(scalar_of(type))))
    return;
  uint32_t code = (uint32_t)__builtin_ctzll(size_of(e->unit, scalar_of(type))) +
                  (is_float(scalar_of(type)) ? 3 : 0);
  add_execution_mode(e, kernel, SpvExecutionModeVecTypeHint,
                     OPERANDS((is_vector(type) ? lanes_of(type) << 16 : 0) | code));
}

static void find_strict_arithmetic(Reach *reach, LLVMValueRef global, void *summaries) {
  const Summary *summary = map_get(summaries, global);
  if (summary && summary->forbids_contraction)
    add_reached_fact(reach, true, NULL);
}

// Without this mode a driver may fuse any multiply and add (SPIR-V, "Execution Mode").
static void forbid_contraction_if_needed(Emitter *e, LLVMValueRef kernel) {
  if (!e->strict_arithmetic)
    e->strict_arithmetic =
        gather_facts(e->unit, &e->module.arena, find_strict_arithmetic, &e->summaries);
  bool forbidden = facts_from(e->strict_arithmetic, &e->unit->scratch, kernel).count;
  Contraction choice = (Contraction)e->unit->options->contraction;
  if (choice == CONTRACT_FAST && e->unit->has_exact_outputs)
    choice = CONTRACT_ON;
  if (choice == CONTRACT_OFF || (choice == CONTRACT_ON && forbidden))
    add_execution_mode(e, kernel, SpvExecutionModeContractionOff, NO_OPERANDS);
}

// DPC++ writes -1, and once wrote 0, for the device's primary sub-group size
// (SPV_INTEL_subgroup_requirements).
static void add_size(Emitter *e, LLVMValueRef kernel, const KernelSize *size) {
  enum { NAMED_SUB_GROUP_SIZE = 6446, PRIMARY = 0 };
  if (size->mode == SpvExecutionModeSubgroupSize && (int32_t)size->values[0] <= 0)
    add_execution_mode(e, kernel, (SpvExecutionMode)NAMED_SUB_GROUP_SIZE, OPERANDS(PRIMARY));
  else
    add_execution_mode(e, kernel, size->mode, (Operands){size->values, size->count});
}

static void add_modes(Emitter *e, LLVMValueRef kernel) {
  KernelModes modes = kernel_modes_of(e->unit, kernel);
  check_required_size(e->unit, kernel, &modes.sizes[GROUP_SIZE]);
  for (const KernelSize *size = modes.sizes; size < modes.sizes + SIZE_KIND_COUNT; size++)
    if (size->count)
      add_size(e, kernel, size);
  add_vector_hint(e, kernel, modes.vector_hint);
  forbid_contraction_if_needed(e, kernel);
  if (e->unit->options->kernel_arg_strings)
    add_argument_strings(e, kernel);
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
  // Modes first, since one may raise the version.
  add_listed_execution_modes(e);
  for_each_kernel(e, add_modes);
  for_each_kernel(e, declare_kernel);
  // SPIR-V, "Universal Validation Rules": a module has an entry point or can be linked.
  if (!e->module.sections[SECTION_ENTRY_POINTS].count)
    require_capability(&e->module, SpvCapabilityLinkage);
}
