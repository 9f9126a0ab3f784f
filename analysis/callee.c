#include "analysis/callee.h"

#include "analysis/handles.h"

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
    if (callee->parameters[i].handle && is_pointer(LLVMTypeOf(LLVMGetParam(decoder->function, i))))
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

const char *name_of_form(Form form) {
  return form == FORM_DESCRIPTOR ? "__sprig_descriptor" : "__sprig_argument";
}

static void decode_name(Decoder *decoder) {
  static const Form own[] = {FORM_HANDLE_ARGUMENT, FORM_DESCRIPTOR};
  for (size_t i = 0; i < COUNT_OF(own); i++)
    if (strcmp(decoder->name, name_of_form(own[i])) == 0) {
      decoder->callee->form = own[i];
      return;
    }
  for (const Dialect *const *dialect = decoder->unit->dialects; dialect && *dialect; dialect++)
    if ((*dialect)->decode(decoder))
      return;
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
  Demangled demangled = demangle(unit, arena, name_of(function));
  Decoder decoder = {.unit = unit,
                     .arena = arena,
                     .function = function,
                     .result = LLVMGetReturnType(LLVMGlobalGetValueType(function)),
                     .name = demangled.name,
                     .has_builtin_types = demangled.understood,
                     .callee = callee};
  take_parameters(&decoder, &demangled);
  callee->name = arena_text(arena, demangled.name, strlen(demangled.name));
  if (!LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, import_mark,
                                     strlen(import_mark)))
    decode_name(&decoder);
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
