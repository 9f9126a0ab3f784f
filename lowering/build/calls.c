#include "lowering/build/calls.h"

#include "analysis/call_tree.h"
#include "lowering/build/values.h"
#include "utils/llvm/extras.h"

static unsigned callee_index(LLVMValueRef call) { return (unsigned)LLVMGetNumOperands(call) - 1; }

Values calls_of(Unit *unit, LLVMValueRef function) {
  Values calls = {0};
  each_use(use, function) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsACallInst(user) && LLVMGetOperandUse(user, callee_index(user)) == use)
      vec_push(&unit->scratch, &calls, user);
  }
  return calls;
}

void set_callee(LLVMValueRef call, LLVMValueRef function) {
  LLVMSetOperand(call, callee_index(call), function);
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
}

Values arguments_of(Unit *unit, LLVMValueRef call) {
  Values arguments = new_values(unit, LLVMGetNumArgOperands(call));
  for (unsigned i = 0; i < arguments.count; i++)
    arguments.items[i] = operand(call, i);
  return arguments;
}

Types parameter_types(Unit *unit, LLVMValueRef function) {
  unsigned count = LLVMCountParams(function);
  Types types = {arena_array(&unit->scratch, LLVMTypeRef, count), count, count};
  LLVMGetParamTypes(LLVMGlobalGetValueType(function), types.items);
  return types;
}

Values parameters_of(Unit *unit, LLVMValueRef function) {
  Values parameters = new_values(unit, LLVMCountParams(function));
  LLVMGetParams(function, parameters.items);
  return parameters;
}

LLVMTypeRef signature_of_values(Unit *unit, LLVMTypeRef result, Values arguments) {
  Types types = {0};
  vec_each(argument, &arguments)
    vec_push(&unit->scratch, &types, LLVMTypeOf(*argument));
  return LLVMFunctionType(result, types.items, types.count, false);
}

LLVMTypeRef byval_type(LLVMValueRef function_or_call, unsigned index) {
  LLVMAttributeRef attribute = attribute_of(function_or_call, index + 1, "byval");
  return attribute ? LLVMGetTypeAttributeValue(attribute) : NULL;
}

unsigned attribute_kind(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

void set_attribute(LLVMValueRef function_or_call, unsigned index, LLVMAttributeRef attribute) {
  (LLVMIsAFunction(function_or_call) ? LLVMAddAttributeAtIndex : LLVMAddCallSiteAttribute)(
      function_or_call, index, attribute);
}

void remove_attribute(LLVMValueRef function_or_call, unsigned index, const char *name) {
  (LLVMIsAFunction(function_or_call)
       ? LLVMRemoveEnumAttributeAtIndex
       : LLVMRemoveCallSiteEnumAttribute)(function_or_call, index, attribute_kind(name));
}

bool copy_byval_parameter(Unit *unit, LLVMValueRef function, unsigned index) {
  LLVMValueRef parameter = LLVMGetParam(function, index);
  LLVMTypeRef type = is_pointer(LLVMTypeOf(parameter)) ? byval_type(function, index) : NULL;
  if (!type)
    return false;
  remove_attribute(function, index + 1, "byval");
  LLVMAttributeRef stated = attribute_of(function, index + 1, "align");
  unsigned align = stated ? (unsigned)LLVMGetEnumAttributeValue(stated) : 1;

  LLVMValueRef slot = add_alloca(unit, function, type);
  if (align > LLVMGetAlignment(slot))
    LLVMSetAlignment(slot, align);
  LLVMPositionBuilderBefore(unit->builder, LLVMGetNextInstruction(slot));
  LLVMReplaceAllUsesWith(parameter,
                         LLVMBuildPointerCast(unit->builder, slot, LLVMTypeOf(parameter), ""));
  LLVMBuildMemCpy(unit->builder, slot, LLVMGetAlignment(slot), parameter, align,
                  LLVMConstInt(unit->size_type, size_of(unit, type), false));
  return true;
}

LLVMValueRef build_direct_call(Unit *unit, LLVMValueRef function, Values arguments) {
  LLVMValueRef call = LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(function), function,
                                     arguments.items, arguments.count, "");
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  return call;
}

LLVMValueRef build_call_like(Unit *unit, LLVMValueRef old, LLVMValueRef function,
                             Values arguments) {
  LLVMValueRef call = build_direct_call(unit, function, arguments);
  llvm_copy_fitting_attributes(call, old);
  return call;
}

void open_body(Unit *unit, LLVMValueRef function) {
  LLVMPositionBuilderAtEnd(unit->builder, LLVMAppendBasicBlockInContext(unit->llvm, function, ""));
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
}

LLVMValueRef retype_function(Unit *unit, LLVMValueRef old, LLVMTypeRef result, Types parameters) {
  LLVMValueRef function = move_to_new_signature(
      unit, old, LLVMFunctionType(result, parameters.items, parameters.count, false));
  llvm_copy_fitting_attributes(function, old);
  return function;
}

void take_parameters(LLVMValueRef function, LLVMValueRef old) {
  for (unsigned i = 0; i < LLVMCountParams(old); i++) {
    LLVMValueRef before = LLVMGetParam(old, i), after = LLVMGetParam(function, i);
    llvm_take_name(after, before);
    replace_with_new_type(before, after);
  }
}

void retire_function(LLVMValueRef old, LLVMValueRef replacement) {
  LLVMReplaceAllUsesWith(old, replacement);
  LLVMDeleteFunction(old);
}

Values roots_reaching(Unit *unit, Values variables) {
  Values users = {0}, roots = {0};
  Map seen = {0};
  vec_each(variable, &variables)
    vec_push(&unit->scratch, &users, *variable);
  for (uint32_t i = 0; i < users.count; i++)
    each_use(use, users.items[i]) {
      LLVMValueRef user = LLVMGetUser(use);
      user = LLVMIsAInstruction(user) ? function_of(user) : user;
      if (!map_entry(&unit->scratch, &seen, (uintptr_t)user)->number++)
        vec_push(&unit->scratch, &users, user);
    }
  vec_each(user, &users)
    if (LLVMIsAFunction(*user) && (is_kernel(*user) || is_link_boundary(unit, *user)))
      vec_push(&unit->scratch, &roots, *user);
  return roots;
}
