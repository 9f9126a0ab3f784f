#include "analysis/callee.h"

#include "analysis/handles.h"

#include <ctype.h>

// In the order of SpvFPRoundingMode and SpvGroupOperation.
static const char *const roundings[] = {"_rte", "_rtz", "_rtp", "_rtn"};
static const char *const group_operations[] = {"reduce_", "scan_inclusive_", "scan_exclusive_"};

typedef struct Decoder {
  Unit *unit;
  Arena *arena;
  Callee *callee;
  LLVMValueRef function;
  LLVMTypeRef result;
} Decoder;

static bool cut_suffix(char *name, const char *suffix) {
  size_t length = strlen(name), suffix_length = strlen(suffix);
  if (length < suffix_length || strcmp(name + length - suffix_length, suffix) != 0)
    return false;
  name[length - suffix_length] = '\0';
  return true;
}

static bool cut_at(char *place, const char *text) {
  if (!place || !starts_with(place, text))
    return false;
  memmove(place, place + strlen(text), strlen(place + strlen(text)) + 1);
  return true;
}

static void cut_rounding(Callee *callee, char *name) {
  for (int mode = 0; mode < (int)COUNT_OF(roundings); mode++)
    if (cut_suffix(name, roundings[mode]))
      callee->rounding = mode;
}

static LLVMTypeRef parameter_type(const Decoder *decoder, unsigned index) {
  return LLVMTypeOf(LLVMGetParam(decoder->function, index));
}

char parameter_letter(const Callee *callee, unsigned index) {
  return callee->builtin ? signature_letter(callee->builtin->signature, index) : '*';
}

static LLVMTypeRef pointee_for_letter(const Decoder *decoder, char letter, LLVMTypeRef mangled) {
  switch (letter) {
  case 'G':
    return decoder->result;
  case 'N':
    return shaped_like(decoder->unit->i32, decoder->result);
  case 'E':
    return scalar_of(is_void(decoder->result) ? parameter_type(decoder, 0) : decoder->result);
  case 'H':
    return LLVMHalfTypeInContext(decoder->unit->llvm);
  case 'T':
    return opencl_handle_named(decoder->unit, "event");
  case 'B':
  case 'C':
    return decoder->unit->i8;
  default:
    return mangled;
  }
}

// Takes the row if the declaration fits it. One that does not is some other function of that name.
static bool take_row(Decoder *decoder, const Builtin *row, uint32_t op, unsigned extra) {
  Callee *callee = decoder->callee;
  unsigned count = callee->parameter_count;
  NumberClass named = callee->number_class;
  Declared declared = {
      LLVMGlobalGetValueType(decoder->function), callee->parameters,
      .takes_floats = row->ops[CLASS_FLOAT] == op && (named == CLASS_FLOAT || named == CLASS_OTHER),
      .takes_integers =
          (row->ops[CLASS_SIGNED] == op || row->ops[CLASS_UNSIGNED] == op) && named != CLASS_FLOAT};
  if (op == NO_OP || !fits_signature(decoder->unit, &declared, row->signature, extra))
    return false;
  callee->builtin = row;
  callee->form = row->form;
  callee->op = op;
  for (unsigned i = 0; i < count; i++)
    callee->parameters[i].pointee =
        pointee_for_letter(decoder, parameter_letter(callee, i), callee->parameters[i].pointee);
  return true;
}

// vstore_half4_rte is in the table as vstore_halfn_r.
static const char *vector_memory_stem(Decoder *decoder, char *name) {
  cut_rounding(decoder->callee, name);
  size_t length = strcspn(name, "0123456789");
  if (name[length + strspn(name + length, "0123456789")])
    return "";
  return arena_printf(decoder->arena, "%.*s%s%s", (int)length, name, name[length] ? "n" : "",
                      decoder->callee->rounding == NO_ROUNDING ? "" : "_r");
}

static const char *conversion_stem(Decoder *decoder, char *type) {
  Callee *callee = decoder->callee;
  cut_rounding(callee, type);
  callee->saturates = cut_suffix(type, "_sat");
  if (callee->number_class == CLASS_OTHER) // only the name can say whether there is a sign
    return "";
  return opencl_type_named(decoder->unit, type, &callee->result_class) == decoder->result
             ? "convert"
             : "";
}

static const char *image_stem(Callee *callee, char *name) {
  callee->result_class = cut_suffix(name, "ui") ? CLASS_UNSIGNED : CLASS_SIGNED;
  bool has_texel = callee->result_class == CLASS_UNSIGNED || cut_suffix(name, "f") ||
                   cut_suffix(name, "h") || cut_suffix(name, "i");
  return has_texel ? name : "";
}

// The name under which the table lists a builtin. What is cut from it goes into the callee.
static const char *opencl_stem(Decoder *decoder, char *name) {
  Callee *callee = decoder->callee;
  if (starts_with(name, "vload") || starts_with(name, "vstore"))
    return vector_memory_stem(decoder, name);
  if (cut_at(name, "convert_"))
    return conversion_stem(decoder, name);
  if (starts_with(name, "atom_"))
    return arena_printf(decoder->arena, "atomic%s", name + strlen("atom"));
  if (starts_with(name, "atomic_"))
    cut_suffix(name, "_explicit");
  if (starts_with(name, "read_image") || starts_with(name, "write_image"))
    return image_stem(callee, name);

  char *prefix = name + strspn(name, "_");
  if (starts_with(prefix, "group_"))
    return "";
  if (starts_with(prefix, "sub_group_"))
    callee->scope = SpvScopeSubgroup;
  else if (!starts_with(prefix, "work_group_"))
    return name;
  cut_at(prefix, callee->scope == SpvScopeSubgroup ? "sub_" : "work_");
  for (unsigned i = 0; i < COUNT_OF(group_operations); i++)
    if (cut_at(strstr(name, group_operations[i]), group_operations[i]))
      callee->group_operation = (SpvGroupOperation)i;
  return name;
}

static void decode_opencl(Decoder *decoder, char *name) {
  const char *stem = opencl_stem(decoder, name);
  NumberClass number_class = decoder->callee->number_class;
  const Builtin *row = builtin_named(stem, NULL);
  while (row && !take_row(decoder, row, row->ops[number_class % CLASS_OTHER], 0))
    row = builtin_named(stem, row);
}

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

static void take_entry(Callee *callee, Form form, const Grammar *grammar, const char *name) {
  const GrammarEntry *entry = grammar_by_name(grammar, name);
  if (entry) {
    callee->form = form;
    callee->op = entry->value;
  }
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

static void decode_instruction(Decoder *decoder, const char *name) {
  static const char *const vendors[] = {"KHR", "EXT", "INTEL", "ALTERA", "NV", "AMD", "ARM"};
  Callee *callee = decoder->callee;
  take_entry(callee, starts_with(name, "SpecConstant") ? FORM_SPEC_CONSTANT : FORM_INSTRUCTION,
             &grammar_instructions, name);
  bool accesses =
      starts_with(name, "Atomic") || callee->op == SpvOpLoad || callee->op == SpvOpStore;
  if (is_builtin(callee) && accesses && callee->parameter_count)
    callee->parameters[0].pointee = accessed_type(decoder);
  // An extension's instruction that is newer than the grammar would never link as an import.
  for (size_t i = 0; i < COUNT_OF(vendors) && !is_builtin(callee); i++)
    if (cut_suffix(arena_text(decoder->arena, name, strlen(name)), vendors[i]))
      callee->form = FORM_UNKNOWN_INSTRUCTION;
}

static void decode_spirv(Decoder *decoder, char *name) {
  Callee *callee = decoder->callee;
  bool is_extended = cut_at(name, "ocl_");
  cut_spirv_suffixes(decoder, name);
  if (is_extended) {
    const GrammarEntry *entry = grammar_by_name(&grammar_opencl, name);
    const Builtin *row = entry ? builtin_for_extended(entry->value) : NULL;
    if (row) // a vector load or store may spell out its literal operand
      take_row(decoder, row, entry->value, row->form == FORM_VECTOR_MEMORY);
  } else if (cut_at(name, "glsl_")) {
    take_entry(callee, FORM_GLSL, &grammar_glsl, name);
  } else if (cut_at(name, "BuiltIn")) {
    take_entry(callee, FORM_WORK_ITEM, &grammar_builtins, name);
  } else {
    decode_instruction(decoder, name);
  }
}

// A hidden sret parameter is in the declaration, but not in the name.
static void take_parameters(Decoder *decoder, const Demangled *demangled) {
  Callee *callee = decoder->callee;
  callee->parameter_count = LLVMCountParams(decoder->function);
  callee->parameters = arena_array(decoder->arena, Parameter, callee->parameter_count);
  unsigned hidden = attribute_of(decoder->function, 1, "sret") != NULL;
  for (unsigned i = 0; i < callee->parameter_count; i++) {
    bool is_named = i >= hidden && i - hidden < demangled->parameters.count;
    callee->parameters[i] = is_named ? demangled->parameters.items[i - hidden]
                                     : (Parameter){.number_class = CLASS_OTHER};
    callee->passes_in_memory |= hidden || attribute_of(decoder->function, i + 1, "byval");
    if (callee->parameters[i].handle && is_pointer(parameter_type(decoder, i)))
      callee->parameters[i].pointee = behind_pointer(callee->parameters[i].handle);
    if (callee->number_class == CLASS_OTHER)
      callee->number_class = callee->parameters[i].number_class;
  }
}

static const char import_mark[] = "sprig.import";

void mark_as_import(Unit *unit, LLVMValueRef declaration) {
  LLVMAddAttributeAtIndex(
      declaration, LLVMAttributeFunctionIndex,
      LLVMCreateStringAttribute(unit->llvm, import_mark, strlen(import_mark), "", 0));
}

static void *decode(Unit *unit, Arena *arena, LLVMValueRef function) {
  Callee *callee = arena_new(arena, Callee);
  *callee = (Callee){.form = LLVMGetIntrinsicID(function) ? FORM_INTRINSIC : FORM_FUNCTION,
                     .name = name_of(function),
                     .number_class = CLASS_OTHER,
                     .result_class = CLASS_OTHER,
                     .rounding = NO_ROUNDING,
                     .scope = SpvScopeWorkgroup};
  if (callee->form == FORM_INTRINSIC || !LLVMIsDeclaration(function))
    return callee;
  Decoder decoder = {unit, arena, callee, function,
                     LLVMGetReturnType(LLVMGlobalGetValueType(function))};
  Demangled demangled = demangle(unit, arena, name_of(function));
  take_parameters(&decoder, &demangled);
  char *name = demangled.name;
  callee->name = arena_text(arena, name, strlen(name));
  if (LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, import_mark,
                                    strlen(import_mark)))
    return callee;
  if (cut_at(name, "__spirv_"))
    decode_spirv(&decoder, name);
  else if (demangled.understood || starts_with(name, "__") || strcmp(name, "printf") == 0)
    decode_opencl(&decoder, name);
  return callee;
}

// A declaration can be renamed or deleted by any pass on the module, so none of those keeps this.
static const Analysis callee_analysis = {
    .name = "callee", .reads = ASPECT_INSTRUCTIONS, .compute = decode};

const Callee *callee_of(Unit *unit, LLVMValueRef function) {
  return analysis_get(unit, &callee_analysis, function);
}

const Callee *callee_of_call(Unit *unit, LLVMValueRef call) {
  static const Callee indirect = {.form = FORM_FUNCTION, .name = ""};
  LLVMValueRef function = LLVMIsAFunction(LLVMGetCalledValue(call));
  return function ? callee_of(unit, function) : &indirect;
}

const GrammarEntry *builtin_variable_of(LLVMValueRef variable) {
  const char *name = name_of(variable);
  return starts_with(name, "__spirv_BuiltIn")
             ? grammar_by_name(&grammar_builtins, name + strlen("__spirv_BuiltIn"))
             : NULL;
}
