// What the attributes of functions and parameters tell a driver.
#include "emit/emitter.h"

uint32_t function_control(LLVMValueRef function) {
  uint32_t control = 0;
  if (attribute_of(function, LLVMAttributeFunctionIndex, "alwaysinline"))
    control |= SpvFunctionControlInlineMask;
  if (attribute_of(function, LLVMAttributeFunctionIndex, "noinline"))
    control |= SpvFunctionControlDontInlineMask;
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

void decorate_parameter(Emitter *e, LLVMValueRef function, LLVMAttributeIndex index, Id id) {
  if (!e->unit->target.physical || !LLVMGetAttributeCountAtIndex(function, index))
    return;
  for (size_t i = 0; i < COUNT_OF(parameter_attributes); i++)
    if (attribute_of(function, index, parameter_attributes[i].name))
      module_decorate(&e->module, id, SpvDecorationFuncParamAttr,
                      OPERANDS(parameter_attributes[i].attribute));
  LLVMAttributeRef alignment = attribute_of(function, index, "align");
  if (alignment && index != LLVMAttributeReturnIndex)
    decorate_alignment(e, id, (unsigned)LLVMGetEnumAttributeValue(alignment));
}
