// The spirv.* metadata of SPIR-V-friendly IR, with which a front end states parts of the module.
#include "emit/emitter.h"

uint32_t metadata_integer(LLVMValueRef operand) {
  return operand && LLVMIsAConstantInt(operand) ? (uint32_t)LLVMConstIntGetZExtValue(operand) : 0;
}

// The operands of each node of a named list.
typedef Vec(Values) Tuples;

static Tuples tuples_in(Emitter *e, Values nodes) {
  Tuples tuples = {0};
  vec_each(node, &nodes) {
    Values operands = metadata_operands(&e->unit->scratch, *node);
    if (operands.count)
      vec_push(&e->unit->scratch, &tuples, operands);
  }
  return tuples;
}

static Tuples named_tuples(Emitter *e, const char *name) {
  return tuples_in(e, named_metadata(&e->unit->scratch, e->unit->module, name));
}

// The operands that follow an enumerant, from `first` on, checked against the grammar.
static Operands enumerant_operands(Emitter *e, const GrammarEntry *entry, const Values *tuple,
                                   unsigned first) {
  Indices operands = {0};
  bool fits = tuple->count - first >= required_operands(entry);
  for (unsigned i = first; i < tuple->count && fits; i++) {
    LLVMValueRef value = tuple->items[i];
    const GrammarOperand *operand = operand_for_value(entry, i - first);
    bool is_text = operand && operand->kind == OPERAND_STRING;
    fits = operand && value && (is_text ? LLVMIsAMDString(value) : LLVMIsAConstantInt(value));
    if (fits && is_text)
      push_string(&e->unit->scratch, &operands, metadata_text(&e->unit->scratch, value));
    else if (fits)
      vec_push(&e->unit->scratch, &operands,
               is_id_operand(operand) ? constant_id(e, value) : metadata_integer(value));
  }
  if (!fits)
    refuse(e, "the metadata does not give %s its operands", entry->name);
  return operands_in(&operands);
}

// What SYCL's front ends ask for and an installed grammar may lack, so that a refusal can name it.
static const struct {
  const Grammar *grammar;
  uint32_t first, last;
  const char *meaning, *extension;
} newer_enumerants[] = {
    {&grammar_decorations, 5883, 5885, "an FPGA's memory layout",
     "SPV_INTEL_fpga_memory_attributes"},
    {&grammar_decorations, 6147, 6147, "HostAccessINTEL", "SPV_INTEL_global_variable_decorations"},
    {&grammar_decorations, 6148, 6148, "InitModeINTEL", "SPV_INTEL_global_variable_decorations"},
    {&grammar_decorations, 6149, 6149, "ImplementInCSRINTEL",
     "SPV_INTEL_global_variable_decorations"},
    {&grammar_decorations, 6151, 6151, "StallFreeINTEL", "SPV_INTEL_fpga_cluster_attributes"},
    {&grammar_decorations, 6170, 6170, "FPMaxErrorDecorationINTEL", "SPV_INTEL_fp_max_error"},
    {&grammar_decorations, 6172, 6173, "an FPGA's latency", "SPV_INTEL_fpga_latency_control"},
    {&grammar_decorations, 6175, 6183, "an FPGA's interface", "SPV_INTEL_fpga_argument_interfaces"},
    {&grammar_decorations, 6188, 6188, "HostAccessINTEL", "SPV_INTEL_global_variable_host_access"},
    {&grammar_decorations, 6190, 6191, "an FPGA's variable",
     "SPV_INTEL_global_variable_fpga_decorations"},
    {&grammar_decorations, 6442, 6442, "CacheControlLoadINTEL", "SPV_INTEL_cache_controls"},
    {&grammar_decorations, 6443, 6443, "CacheControlStoreINTEL", "SPV_INTEL_cache_controls"},
    {&grammar_modes, 6160, 6160, "RegisterMapInterfaceINTEL", "SPV_INTEL_kernel_attributes"},
    {&grammar_modes, 6461, 6463, "a limit on registers", "SPV_INTEL_maximum_registers"},
};

static const char *describe_unknown(Arena *arena, const Grammar *grammar, uint32_t value) {
  for (size_t i = 0; i < COUNT_OF(newer_enumerants); i++)
    if (newer_enumerants[i].grammar == grammar && newer_enumerants[i].first <= value &&
        value <= newer_enumerants[i].last)
      return arena_printf(arena, "%u (%s, of %s)", value, newer_enumerants[i].meaning,
                          newer_enumerants[i].extension);
  return arena_printf(arena, "%u", value);
}

static const GrammarEntry *enumerant(Emitter *e, const Grammar *grammar, const char *kind,
                                     LLVMValueRef operand) {
  const GrammarEntry *entry = grammar_by_value(grammar, metadata_integer(operand));
  if (!entry)
    refuse(
        e,
        "the metadata asks for %s %s, which is not in the SPIR-V grammar that Sprig was built with",
        kind, describe_unknown(&e->unit->scratch, grammar, metadata_integer(operand)));
  return entry;
}

void decorate_from_list(Emitter *e, Id id, Values list) {
  Tuples tuples = tuples_in(e, list);
  vec_each(tuple, &tuples) {
    const GrammarEntry *entry = enumerant(e, &grammar_decorations, "decoration", tuple->items[0]);
    if (entry)
      module_decorate(&e->module, id, (SpvDecoration)entry->value,
                      enumerant_operands(e, entry, tuple, 1));
  }
}

void add_listed_decorations(Emitter *e, LLVMValueRef value, Id id) {
  if (has_kernel_model(e))
    decorate_from_list(e, id, metadata_of(&e->unit->scratch, value, "spirv.Decorations"));
}

void add_listed_execution_modes(Emitter *e) {
  Tuples tuples = named_tuples(e, "spirv.ExecutionMode");
  vec_each(tuple, &tuples) {
    LLVMValueRef kernel = tuple->items[0] ? LLVMIsAFunction(tuple->items[0]) : NULL;
    if (!kernel || !is_kernel(kernel) || LLVMIsDeclaration(kernel) || tuple->count < 2)
      continue;
    e->module.where = kernel;
    const GrammarEntry *entry = enumerant(e, &grammar_modes, "execution mode", tuple->items[1]);
    if (entry)
      add_execution_mode(e, kernel, (SpvExecutionMode)entry->value,
                         enumerant_operands(e, entry, tuple, 2));
  }
}

// Drivers choose the builtins to link by this. OpenCL C 1.2 is 102000.
static void emit_source(Emitter *e) {
  Tuples source = named_tuples(e, "spirv.Source"), opencl = named_tuples(e, "opencl.ocl.version");
  if (source.count && source.items[0].count >= 2)
    module_add(&e->module, SECTION_STRINGS, SpvOpSource,
               OPERANDS(metadata_integer(source.items[0].items[0]),
                        metadata_integer(source.items[0].items[1])));
  else if (opencl.count && opencl.items[0].count == 2)
    module_add(
        &e->module, SECTION_STRINGS, SpvOpSource,
        OPERANDS(SpvSourceLanguageOpenCL_C, metadata_integer(opencl.items[0].items[0]) * 100000 +
                                                metadata_integer(opencl.items[0].items[1]) * 1000));
}

// spirv.MemoryModel and spirv.Generator are not read: the triple settles one, and Sprig is the
// other.
void emit_module_metadata(Emitter *e) {
  Arena *scratch = &e->unit->scratch;
  emit_source(e);
  Tuples tuples = named_tuples(e, "spirv.SourceExtension");
  vec_each(tuple, &tuples)
    module_add(
        &e->module, SECTION_STRINGS, SpvOpSourceExtension,
        with_string(scratch, NO_OPERANDS, metadata_text(scratch, tuple->items[0]), NO_OPERANDS));
  tuples = named_tuples(e, "spirv.Extension");
  vec_each(tuple, &tuples)
    vec_each(name, tuple)
      if (*metadata_text(scratch, *name))
        require_extension(&e->module, metadata_text(&e->module.arena, *name),
                          "the spirv.Extension metadata");
  tuples = named_tuples(e, "spirv.Capability");
  vec_each(tuple, &tuples)
    require_capability(&e->module, (SpvCapability)metadata_integer(tuple->items[0]));
}
