// What attributes, kernel metadata and flags tell an OpenCL driver.
#include "emit/opencl/opencl.h"

uint32_t function_control(Emitter *e, LLVMValueRef function) {
  uint32_t control = 0;
  // More than a hint to Intel's CPU runtime, which runs sub-groups wrongly at -O0 without it.
  if (attribute_of(function, LLVMAttributeFunctionIndex, "optnone") &&
      module_allows_capability(&e->module, SpvCapabilityOptNoneINTEL)) {
    require_capability(&e->module, SpvCapabilityOptNoneINTEL);
    control |= SpvFunctionControlOptNoneINTELMask;
  }
  if (attribute_of(function, LLVMAttributeFunctionIndex, "alwaysinline"))
    control |= SpvFunctionControlInlineMask;
  if (attribute_of(function, LLVMAttributeFunctionIndex, "noinline"))
    control |= SpvFunctionControlDontInlineMask;
  // Pure is left out: some readers take it for Const, which promises more.
  LLVMAttributeRef memory = attribute_of(function, LLVMAttributeFunctionIndex, "memory");
  if (memory && !LLVMGetEnumAttributeValue(memory) &&
      !attribute_of(function, LLVMAttributeFunctionIndex, "convergent"))
    control |= SpvFunctionControlConstMask;
  return control;
}

static const struct {
  const char *name;
  SpvFunctionParameterAttribute attribute;
} parameter_attributes[] = {
    {"zeroext", SpvFunctionParameterAttributeZext},
    {"signext", SpvFunctionParameterAttributeSext},
    {"byval", SpvFunctionParameterAttributeByVal},
    {"sret", SpvFunctionParameterAttributeSret},
    {"noalias", SpvFunctionParameterAttributeNoAlias},
    {"readonly", SpvFunctionParameterAttributeNoWrite},
};

static void add_attribute(Emitter *e, Id id, SpvFunctionParameterAttribute attribute) {
  module_decorate(&e->module, id, SpvDecorationFuncParamAttr, OPERANDS(attribute));
}

static LLVMValueRef argument_metadata(Emitter *e, LLVMValueRef function, const char *kind,
                                      unsigned index) {
  Values list = metadata_of(&e->unit->scratch, function, kind);
  return index < list.count ? list.items[index] : NULL;
}

static void decorate_kernel_argument(Emitter *e, LLVMValueRef kernel, unsigned index, Id id) {
  Arena *scratch = &e->unit->scratch;
  const char *name = metadata_text(scratch, argument_metadata(e, kernel, "kernel_arg_name", index));
  module_name(&e->module, id, *name ? name : name_of(LLVMGetParam(kernel, index)));
  decorate_from_list(
      e, LLVMGetParam(kernel, index), id,
      metadata_operands(scratch,
                        argument_metadata(e, kernel, "spirv.ParameterDecorations", index)));
  if (!is_pointer(LLVMTypeOf(LLVMGetParam(kernel, index))))
    return;
  const char *qualifiers =
      metadata_text(scratch, argument_metadata(e, kernel, "kernel_arg_type_qual", index));
  if (strstr(qualifiers, "volatile"))
    module_decorate(&e->module, id, SpvDecorationVolatile, NO_OPERANDS);
  if (strstr(qualifiers, "restrict"))
    add_attribute(e, id, SpvFunctionParameterAttributeNoAlias);
}

void decorate_parameter(Emitter *e, LLVMValueRef function, LLVMAttributeIndex index, Id id) {
  bool is_parameter = index != LLVMAttributeReturnIndex;
  if (is_parameter && is_kernel(function))
    decorate_kernel_argument(e, function, index - 1, id);
  if (!LLVMGetAttributeCountAtIndex(function, index) ||
      (is_parameter && is_handle(e, LLVMGetParam(function, index - 1))))
    return;
  for (size_t i = 0; i < COUNT_OF(parameter_attributes); i++)
    if (attribute_of(function, index, parameter_attributes[i].name))
      add_attribute(e, id, parameter_attributes[i].attribute);
  LLVMAttributeRef captures = attribute_of(function, index, CAPTURES_ATTRIBUTE);
  if (captures && !LLVMGetEnumAttributeValue(captures))
    add_attribute(e, id, SpvFunctionParameterAttributeNoCapture);
  LLVMAttributeRef alignment = attribute_of(function, index, "align");
  if (alignment && is_parameter)
    decorate_alignment(e, id, (unsigned)LLVMGetEnumAttributeValue(alignment));
}

// "kernel_arg_type.K.t0,t1,", with the last comma, is how drivers expect them.
void add_argument_strings(Emitter *e, LLVMValueRef kernel) {
  static const char *const kinds[] = {"kernel_arg_type", "kernel_arg_type_qual",
                                      "kernel_arg_base_type"};
  Arena *scratch = &e->unit->scratch;
  for (size_t i = 0; i < COUNT_OF(kinds); i++) {
    Values texts = metadata_of(scratch, kernel, kinds[i]);
    const char *text = arena_printf(scratch, "%s.%s.", kinds[i], name_of(kernel));
    vec_each(item, &texts)
      text = arena_printf(scratch, "%s%s,", text, metadata_text(scratch, *item));
    if (texts.count)
      module_string(&e->module, text);
  }
}

// Wrap flags never raise the version: they are written only where the user allows the extension.
void decorate_wrap_flags(Emitter *e, LLVMValueRef instruction, Id id) {
  if (LLVMGetNSW(instruction))
    module_decorate(&e->module, id, SpvDecorationNoSignedWrap, NO_OPERANDS);
  if (LLVMGetNUW(instruction))
    module_decorate(&e->module, id, SpvDecorationNoUnsignedWrap, NO_OPERANDS);
}

// An overflow with such a flag is undefined behaviour in SPIR-V, but only poison in LLVM, which a
// freeze may make harmless.
bool may_keep_wrap_flags(const Emitter *e, LLVMValueRef function) {
  if (!target_prefers(&e->unit->target, "SPV_KHR_no_integer_wrap_decoration"))
    return false;
  each_block(block, function)
    each_instruction(instruction, block)
      if (LLVMIsAFreezeInst(instruction))
        return false;
  return true;
}
