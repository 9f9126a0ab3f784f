// The names of SPIR-V-friendly IR, __spirv_*, whose table is SPIR-V's grammar. Sprig's own passes
// call instructions by these names too.
#include "analysis/matrices.h"
#include "import/opencl/builtins.h"

#include <ctype.h>

// Cuts [_R<type>][_sat][_rte and its kin], and any suffix that only repeats the types.
static void cut_spirv_suffixes(Decoder *decoder, char *name) {
  Callee *callee = decoder->callee;
  cut_rounding(callee, name);
  char *result = strstr(name, "_R");
  if (result || isupper((unsigned char)*name))
    callee->saturates = cut_suffix(name, "_sat");
  if (result) {
    *result = '\0';
    opencl_type_named(decoder->unit, result + 2, &callee->result_class);
    cut_suffix(name, "_");
  }
  if (isupper((unsigned char)*name)) // as in BuildNDRange_2D; no instruction's own name has a _
    name[strcspn(name, "_")] = '\0';
}

// A load, a store or an atomic works on the type of its result or, failing that, of its value.
static LLVMTypeRef accessed_type(const Decoder *decoder) {
  const Callee *callee = decoder->callee;
  if (callee->op == SpvOpAtomicFlagTestAndSet || callee->op == SpvOpAtomicFlagClear)
    return decoder->unit->i32;
  if (!is_void(decoder->result))
    return decoder->result;
  return parameter_type(decoder, callee->op == SpvOpStore && callee->parameter_count > 1
                                     ? 1
                                     : callee->parameter_count - 1);
}

// A matrix's stride counts what its pointer points at: the components, unless the name says more.
static LLVMTypeRef matrix_element(const Decoder *decoder) {
  LLVMTypeRef type = decoder->result;
  for (unsigned i = 1; i < decoder->callee->parameter_count && !is_matrix(type); i++)
    type = parameter_type(decoder, i);
  if (!is_matrix(type))
    return NULL;
  type = matrix_component(type);
  if (!is_narrow_component(type))
    return type;
  return is_integer(type) ? decoder->unit->i8 : LLVMInt16TypeInContext(decoder->unit->llvm);
}

// An extension's instruction that is newer than the grammar would never link as an import.
static void decode_unknown(Callee *callee, char *name) {
  static const char *const vendors[] = {"KHR", "EXT", "INTEL", "ALTERA", "NV", "AMD", "ARM"};
  for (size_t i = 0; i < COUNT_OF(vendors); i++)
    if (cut_suffix(name, vendors[i]))
      callee->form = FORM_UNKNOWN_INSTRUCTION;
}

// Intel's OpSubgroup instructions and those of cooperative matrices have no scope operand. The
// others begin with one, which a group operation may follow.
static void decode_group(Callee *callee, const GrammarEntry *entry) {
  if (starts_with(entry->name, "Subgroup") || starts_with(entry->name, "CooperativeMatrix")) {
    callee->is_convergent = true;
    callee->scope = SpvScopeSubgroup;
  } else if (callee->op == SpvOpControlBarrier || starts_with(entry->name, "Group")) {
    const GrammarOperand *second = operand_for_value(entry, 1);
    callee->is_convergent = true;
    callee->first_value = second && second->kind != OPERAND_ID ? 2 : 1;
  }
}

static void decode_instruction(Decoder *decoder, char *name) {
  Callee *callee = decoder->callee;
  const GrammarEntry *entry = grammar_by_name(&grammar_instructions, name);
  if (!entry) {
    decode_unknown(callee, name);
    return;
  }
  callee->form = starts_with(name, "SpecConstant") ? FORM_SPEC_CONSTANT : FORM_INSTRUCTION;
  callee->op = (SpvOp)entry->value;
  decode_group(callee, entry);
  bool accesses =
      starts_with(name, "Atomic") || callee->op == SpvOpLoad || callee->op == SpvOpStore;
  if (accesses && callee->parameter_count)
    callee->parameters[0].pointee = accessed_type(decoder);
  if (starts_with(name, "CooperativeMatrix") && decoder->unit->target.physical &&
      callee->parameter_count && is_pointer(parameter_type(decoder, 0)) &&
      !callee->parameters[0].pointee)
    callee->parameters[0].pointee = matrix_element(decoder);
  if (callee->op == SpvOpGroupWaitEvents && callee->parameter_count == 3)
    callee->parameters[2].pointee = opencl_handle_named(decoder->unit, "event");
}

// An instruction of OpenCL.std has the signature of the OpenCL C function that it stands for. A
// vector load or store may also spell out its literal operand.
static void decode_extended(Decoder *decoder, const char *name) {
  const GrammarEntry *entry = grammar_by_name(&grammar_opencl, name);
  if (entry) // unless a row fits; no driver could link it as an import
    decoder->callee->form = FORM_MISFIT;
  for (size_t i = 0; entry && i < opencl_builtins.count; i++) {
    const Builtin *row = &opencl_builtins.rows[i];
    if (row->form != FORM_EXTENDED && row->form != FORM_VECTOR_MEMORY)
      continue;
    for (NumberClass each = CLASS_FLOAT; each < CLASS_OTHER; each++)
      if (row->extended[each] == entry->value && row->classes >> each & 1) {
        take_row(decoder, row, each, row->form == FORM_VECTOR_MEMORY);
        return;
      }
  }
}

static void decode_glsl(Callee *callee, const char *name) {
  const GrammarEntry *entry = grammar_by_name(&grammar_glsl, name);
  if (entry) {
    callee->form = FORM_GLSL;
    callee->glsl = (enum GLSLstd450)entry->value;
  }
}

static void decode_variable(Callee *callee, const char *name) {
  const GrammarEntry *entry = grammar_by_name(&grammar_builtins, name);
  if (entry) {
    callee->form = FORM_WORK_ITEM;
    callee->variable = (SpvBuiltIn)entry->value;
  }
}

static bool decode(Decoder *decoder) {
  char *name = decoder->name;
  if (!cut_at(name, "__spirv_"))
    return false;
  bool is_extended = cut_at(name, "ocl_");
  cut_spirv_suffixes(decoder, name);
  if (is_extended)
    decode_extended(decoder, name);
  else if (cut_at(name, "glsl_"))
    decode_glsl(decoder->callee, name);
  else if (cut_at(name, "BuiltIn"))
    decode_variable(decoder->callee, name);
  else
    decode_instruction(decoder, name);
  return true;
}

const Dialect friendly_dialect = {decode};
