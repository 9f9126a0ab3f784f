// The types that declarations settle: globals, and the parameters and results of functions.
#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "typeinfer/slots.h"

// Separately translated modules link only if they give a symbol the same type, so at a boundary
// every pointer is to i8, down to those inside structs.
static void pin(PointerTypes *types, Slot *slot, LLVMValueRef source) {
  fill_slot(types, slot, types->unit->i8, RULE_BOUNDARY, source);
}

static void pin_members(PointerTypes *types, LLVMTypeRef root, LLVMValueRef source) {
  Types pending = {0};
  for (LLVMTypeRef owner = root; owner; owner = pending.count ? vec_pop(&pending) : NULL) {
    if (!is_aggregate(owner) || members_of(types, owner)->is_pinned)
      continue;
    members_of(types, owner)->is_pinned = true;
    for (unsigned i = 0; i < part_count(owner); i++) {
      if (is_pointer(part_type(owner, i)))
        pin(types, member_slot(types, owner, i), source);
      else
        vec_push(&types->work, &pending, part_type(owner, i));
    }
  }
}

static void pin_contents(PointerTypes *types, LLVMValueRef pointer, LLVMValueRef source) {
  Slot *slot = slot_of(types, pointer);
  pin(types, slot->inner, source);
  pin_members(types, slot->type, source);
}

// "float4*" and "float __attribute__((ext_vector_type(4)))*" are the same; so are "struct s*" and,
// for a typedef, "s*".
static LLVMTypeRef type_from_metadata(PointerTypes *types, const char *text) {
  static const char vector_mark[] = " __attribute__((ext_vector_type(";
  Unit *unit = types->unit;
  const char *star = strchr(text, '*');
  if (!star || star[1])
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

static void type_from_attribute(PointerTypes *types, LLVMValueRef function, unsigned index) {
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

static void type_parameters(PointerTypes *types, LLVMValueRef function) {
  Values names = {0};
  if (is_kernel(function))
    names = metadata_of(&types->work, function, "kernel_arg_base_type");
  if (is_kernel(function) && !names.count)
    names = metadata_of(&types->work, function, "kernel_arg_type");
  for (unsigned i = 0, count = LLVMCountParams(function); i < count; i++) {
    LLVMValueRef parameter = LLVMGetParam(function, i);
    if (!is_pointer(LLVMTypeOf(parameter)))
      continue;
    type_from_attribute(types, function, i);
    LLVMTypeRef named = i < names.count
                            ? type_from_metadata(types, metadata_text(&types->work, names.items[i]))
                            : NULL;
    if (named)
      fill_slot(types, slot_of(types, parameter), named, RULE_METADATA, parameter);
  }
}

static void pin_signature(PointerTypes *types, LLVMValueRef function) {
  pin(types, result_slot(types, function), function);
  pin_members(types, LLVMGetReturnType(LLVMGlobalGetValueType(function)), function);
  for (LLVMValueRef parameter = LLVMGetFirstParam(function); parameter;
       parameter = LLVMGetNextParam(parameter)) {
    pin_members(types, LLVMTypeOf(parameter), function);
    if (is_pointer(LLVMTypeOf(parameter))) {
      pin(types, slot_of(types, parameter), parameter);
      pin_contents(types, parameter, function);
    }
  }
}

void type_signatures(PointerTypes *types) {
  Unit *unit = types->unit;
  each_global(variable, unit->module) {
    fill_slot(types, slot_of(types, variable), LLVMGlobalGetValueType(variable), RULE_GLOBAL,
              variable);
    if (is_link_boundary(unit, variable))
      pin_contents(types, variable, variable);
  }
  each_function(function, unit->module) {
    if (LLVMIsDeclaration(function) &&
        (!LLVMGetFirstUse(function) || callee_of(unit, function)->form != FORM_FUNCTION))
      continue;
    fill_slot(types, slot_of(types, function), LLVMGlobalGetValueType(function), RULE_GLOBAL,
              function);
    type_parameters(types, function);
    if (is_link_boundary(unit, function))
      pin_signature(types, function);
  }
}
