// The types that declarations settle: globals, and the parameters and results of functions.
#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "analysis/handles.h"
#include "typeinfer/slots.h"

// "float4*" and "float __attribute__((ext_vector_type(4)))*" are the same; so are "struct s*" and,
// for a typedef, "s*".
static LLVMTypeRef type_from_metadata(PointerTypes *types, const char *text) {
  static const char vector_mark[] = " __attribute__((ext_vector_type(";
  Unit *unit = types->unit;
  const char *star = strchr(text, '*');
  if (star[1])
    return NULL;
  const char *mark = strstr(text, vector_mark);
  const char *lanes = mark ? mark + strlen(vector_mark) : "";
  const char *name = arena_printf(&types->work, "%.*s%.*s", (int)((mark ? mark : star) - text),
                                  text, (int)strcspn(lanes, ")"), lanes);
  LLVMTypeRef type = opencl_type_named(unit, name, &(NumberClass){0});
  if (!type) {
    name += starts_with(name, "struct ") ? strlen("struct ") : 0;
    type = LLVMGetTypeByName2(unit->llvm, arena_printf(&types->work, "struct.%s", name));
  }
  return type && is_storable(unit, type) ? type : NULL;
}

void type_from_attribute(PointerTypes *types, LLVMValueRef function, unsigned index) {
  static const char *const attributes[] = {"byval", "sret", "byref"};
  LLVMValueRef parameter = LLVMGetParam(function, index);
  for (size_t i = 0; i < COUNT_OF(attributes); i++) {
    LLVMAttributeRef attribute = attribute_of(function, index + 1, attributes[i]);
    // Only byval's type has a meaning, which must not be lost; the others' are hints.
    if (attribute && (i == 0 || is_storable(types->unit, LLVMGetTypeAttributeValue(attribute))))
      fill_slot(types, slot_of(types, parameter), LLVMGetTypeAttributeValue(attribute),
                RULE_ATTRIBUTE, parameter);
  }
}

// "image2d_t" with the qualifier "write_only" is image2d_wo.
static LLVMTypeRef handle_from_metadata(PointerTypes *types, const char *text, const char *access) {
  size_t length = strlen(text);
  if (length < 2 || strcmp(text + length - 2, "_t") != 0)
    return NULL;
  const char *suffix = strcmp(access, "write_only") == 0   ? "_wo"
                       : strcmp(access, "read_write") == 0 ? "_rw"
                                                           : "";
  LLVMTypeRef handle = opencl_handle_named(
      types->unit, arena_printf(&types->work, "%.*s%s", (int)length - 2, text, suffix));
  return handle ? behind_pointer(handle) : NULL;
}

static const char *argument_metadata(PointerTypes *types, LLVMValueRef kernel, const char *kind,
                                     unsigned index) {
  Values texts = metadata_of(&types->work, kernel, kind);
  return index < texts.count ? metadata_text(&types->work, texts.items[index]) : "";
}

static void type_kernel_argument(PointerTypes *types, LLVMValueRef kernel, unsigned index) {
  const char *text = argument_metadata(types, kernel, "kernel_arg_base_type", index);
  if (!*text)
    text = argument_metadata(types, kernel, "kernel_arg_type", index);
  LLVMTypeRef type =
      strchr(text, '*')
          ? type_from_metadata(types, text)
          : handle_from_metadata(types, text,
                                 argument_metadata(types, kernel, "kernel_arg_access_qual", index));
  LLVMValueRef parameter = LLVMGetParam(kernel, index);
  if (type)
    fill_slot(types, slot_of(types, parameter), type, RULE_METADATA, parameter);
}

static void type_parameters(PointerTypes *types, LLVMValueRef function) {
  for (unsigned i = 0, count = LLVMCountParams(function); i < count; i++) {
    if (!is_pointer(LLVMTypeOf(LLVMGetParam(function, i))))
      continue;
    type_from_attribute(types, function, i);
    if (is_kernel(function))
      type_kernel_argument(types, function, i);
  }
}

void type_signatures(PointerTypes *types) {
  each_global(variable, types->unit->module)
    fill_slot(types, slot_of(types, variable), LLVMGlobalGetValueType(variable), RULE_GLOBAL,
              variable);
  each_function(function, types->unit->module) {
    if (LLVMIsDeclaration(function) &&
        (!LLVMGetFirstUse(function) || callee_of(types->unit, function)->form != FORM_FUNCTION))
      continue;
    fill_slot(types, slot_of(types, function), LLVMGlobalGetValueType(function), RULE_GLOBAL,
              function);
    type_parameters(types, function);
    if (is_link_boundary(types->unit, function))
      vec_push(&types->work, &types->boundary, function);
  }
}
