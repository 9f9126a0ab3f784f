// Before LLVM 17 an image or a sampler was a pointer. Type inference finds which pointers those
// are, and this gives them the types that they have today. An event stays a pointer, which is never
// followed.
#include "analysis/callee.h"
#include "analysis/handles.h"
#include "lowering/build/calls.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/passes.h"
#include "typeinfer/types.h"
#include "utils/llvm/extras.h"

#include <llvm-c/Analysis.h>

typedef struct Retyping {
  Unit *unit;
  Map handles; // a value, or a function for its result -> the handle's type
} Retyping;

static bool is_retyped(LLVMTypeRef handle) {
  return handle && !is_handle_named(handle, "spirv.Event");
}

static bool kernel_takes_one(Unit *unit, LLVMValueRef kernel) {
  Values names = metadata_of(&unit->scratch, kernel, "kernel_arg_base_type");
  if (!names.count)
    names = metadata_of(&unit->scratch, kernel, "kernel_arg_type");
  for (unsigned i = 0; i < names.count && i < LLVMCountParams(kernel); i++)
    if (is_pointer(LLVMTypeOf(LLVMGetParam(kernel, i))) && !byval_type(kernel, i) &&
        !strchr(metadata_text(&unit->scratch, names.items[i]), '*'))
      return true;
  return false;
}

static bool builtin_has_one(Unit *unit, LLVMValueRef declaration) {
  const Callee *callee = callee_of(unit, declaration);
  for (unsigned i = 0; i < callee->parameter_count; i++)
    if (is_retyped(callee->parameters[i].handle) &&
        is_pointer(LLVMTypeOf(LLVMGetParam(declaration, i))))
      return true;
  return callee->form == FORM_SAMPLER &&
         is_pointer(LLVMGetReturnType(LLVMGlobalGetValueType(declaration)));
}

static bool has_pointer_handles(Unit *unit) {
  each_function(function, unit->module)
    if (LLVMIsDeclaration(function) ? LLVMGetFirstUse(function) && builtin_has_one(unit, function)
                                    : is_kernel(function) && kernel_takes_one(unit, function))
      return true;
  return false;
}

static void note(Retyping *r, LLVMValueRef key, const Pointee *pointee) {
  LLVMTypeRef handle = handle_behind(pointee->type);
  if (is_retyped(handle))
    map_put(&r->unit->scratch, &r->handles, key, handle);
}

static void find_handles(Retyping *r, PointerTypes *types, LLVMValueRef function) {
  if (is_pointer(LLVMGetReturnType(LLVMGlobalGetValueType(function))))
    note(r, function, returned_pointee(types, function));
  for (LLVMValueRef value = LLVMGetFirstParam(function); value; value = LLVMGetNextParam(value))
    if (is_pointer(LLVMTypeOf(value)))
      note(r, value, pointee_of(types, value));
  each_block(block, function)
    each_instruction(value, block)
      if (is_pointer(LLVMTypeOf(value)))
        note(r, value, pointee_of(types, value));
}

static LLVMTypeRef type_for(const Retyping *r, LLVMValueRef key, LLVMTypeRef old) {
  LLVMTypeRef handle = map_get(&r->handles, key);
  return handle ? handle : old;
}

static void retype_signature(Retyping *r, LLVMValueRef old) {
  LLVMTypeRef signature = LLVMGlobalGetValueType(old);
  LLVMTypeRef result = type_for(r, old, LLVMGetReturnType(signature));
  Types types = parameter_types(r->unit, old);
  for (unsigned i = 0; i < types.count; i++)
    types.items[i] = type_for(r, LLVMGetParam(old, i), types.items[i]);
  if (LLVMIsFunctionVarArg(signature) ||
      LLVMFunctionType(result, types.items, types.count, false) == signature)
    return;
  LLVMValueRef function = retype_function(r->unit, old, result, types);
  take_parameters(function, old);
  retire_function(old, function);
}

// No handle is a constant, so one that stands for a handle is never used.
static void settle_operand(LLVMValueRef user, unsigned index, LLVMTypeRef type) {
  LLVMValueRef value = operand(user, index);
  if (LLVMGetTypeKind(type) == LLVMTargetExtTypeKind && is_pointer(LLVMTypeOf(value)) &&
      (LLVMIsUndef(value) || LLVMIsNull(value)))
    LLVMSetOperand(user, index, LLVMGetPoison(type));
}

static void settle_call(Unit *unit, LLVMValueRef call) {
  LLVMValueRef function = LLVMIsAFunction(LLVMGetCalledValue(call));
  LLVMTypeRef signature = LLVMGetCalledFunctionType(call);
  unsigned count = LLVMGetNumArgOperands(call);
  if (!function || LLVMIsFunctionVarArg(signature) || count != LLVMCountParams(function))
    return;
  bool differs = LLVMTypeOf(call) != LLVMGetReturnType(signature);
  for (unsigned i = 0; i < count; i++) {
    settle_operand(call, i, LLVMTypeOf(LLVMGetParam(function, i)));
    differs |= LLVMTypeOf(operand(call, i)) != llvm_contained_type(signature, i + 1);
  }
  if (!differs)
    return;
  build_before(unit, call);
  Values arguments = arguments_of(unit, call);
  Types types = parameter_types(unit, function);
  bool fits = LLVMTypeOf(call) == LLVMGetReturnType(LLVMGlobalGetValueType(function));
  for (unsigned i = 0; i < count; i++)
    fits &= LLVMTypeOf(arguments.items[i]) == types.items[i];
  if (fits)
    replace_instruction(call, build_call_like(unit, call, function, arguments));
  else if (is_builtin(callee_of(unit, function)))
    replace_instruction(
        call, build_named_call(unit, name_of(function), LLVMTypeOf(call), arguments.items, count));
}

// Makes an instruction agree with the new types of its operands and its result.
static void settle(Unit *unit, LLVMValueRef instruction) {
  LLVMTypeRef type = LLVMTypeOf(instruction);
  if (LLVMIsACallInst(instruction)) {
    settle_call(unit, instruction);
  } else if (LLVMIsAReturnInst(instruction) && LLVMGetNumOperands(instruction)) {
    settle_operand(instruction, 0,
                   LLVMGetReturnType(LLVMGlobalGetValueType(function_of(instruction))));
  } else if (LLVMIsAPHINode(instruction) || LLVMIsASelectInst(instruction)) {
    for (unsigned i = (unsigned)LLVMGetNumOperands(instruction); i--;)
      settle_operand(instruction, i, type);
  }
}

static Values definitions_in(Unit *unit) {
  Values definitions = {0};
  each_function(function, unit->module)
    if (!LLVMIsDeclaration(function))
      vec_push(&unit->scratch, &definitions, function);
  return definitions;
}

static PassStatus run(Unit *unit) {
  if (!has_pointer_handles(unit))
    return PASS_UNCHANGED;
  Retyping r = {unit, {0}};
  Values functions = definitions_in(unit);
  vec_each(function, &functions) { // a slot would keep its pointer type, and so stay in memory
    delete_unreachable_blocks(unit, *function);
    llvm_promote_allocas(*function);
  }
  analysis_invalidate(unit, NULL, ASPECT_NONE);
  PointerTypes *types = infer_types(unit, &unit->scratch);
  vec_each(function, &functions)
    find_handles(&r, types, *function);
  vec_each(function, &functions) {
    each_block(block, *function)
      each_instruction(instruction, block)
        llvm_set_type(instruction, type_for(&r, instruction, LLVMTypeOf(instruction)));
    retype_signature(&r, *function);
  }
  functions = definitions_in(unit);
  vec_each(function, &functions) {
    each_block(block, *function)
      each_instruction_safe(instruction, block)
        settle(unit, instruction);
    if (LLVMVerifyFunction(*function, LLVMReturnStatusAction))
      unit_error(unit, *function, "an image or a sampler is also used as an ordinary pointer");
  }
  return PASS_CHANGED;
}

const Pass pointer_handles_pass = {.name = "pointer-handles", .on_module = run};
