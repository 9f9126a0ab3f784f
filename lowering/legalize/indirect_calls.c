// Core SPIR-V has no function pointers. Each function whose address is taken gets a number to
// stand for it, and an indirect call becomes a switch over the numbered functions of its type.
#include "lowering/legalize/expand.h"

#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "analysis/traps.h"
#include "lowering/build/calls.h"
#include "lowering/build/flow.h"
#include "utils/llvm/extras.h"

// Numbers are this far apart, so that they look aligned: C++ keeps a flag in a method's address.
enum { SPACING = 16 };

static LLVMValueRef number_of(Unit *unit, uint32_t index) {
  return const_integer(unit->size_type, SPACING * ((int64_t)index + 1));
}

// A kernel gets no number: its address goes only to the builtins that enqueue it.
static bool is_address_taken(Unit *unit, LLVMValueRef function) {
  return !is_kernel(function) && !LLVMGetIntrinsicID(function) && LLVMGetFirstUse(function) &&
         !is_builtin(callee_of(unit, function)) && llvm_has_address_taken(function);
}

static void replace_address(Unit *unit, LLVMValueRef function, LLVMValueRef number) {
  Values calls = calls_of(unit, function);
  LLVMReplaceAllUsesWith(function, LLVMConstIntToPtr(number, LLVMTypeOf(function)));
  vec_each(call, &calls)
    set_callee(*call, function);
}

static void dispatch(Unit *unit, LLVMValueRef call, Values numbered) {
  build_before(unit, call);
  LLVMValueRef number = build_bits(unit, LLVMGetCalledValue(call)), choice = NULL, result = NULL;
  LLVMBasicBlockRef before = open_gap(unit, call);
  LLVMTypeRef type = LLVMTypeOf(call);
  build_before(unit, call);
  if (!is_void(type))
    result = LLVMBuildPhi(unit->builder, type, "");
  for (uint32_t i = 0; i < numbered.count; i++) {
    if (LLVMGlobalGetValueType(numbered.items[i]) != LLVMGetCalledFunctionType(call))
      continue;
    LLVMBasicBlockRef block = add_block_before(unit, call);
    LLVMPositionBuilderAtEnd(unit->builder, before);
    if (choice)
      LLVMAddCase(choice, number_of(unit, i), block);
    else
      choice = LLVMBuildSwitch(unit->builder, number, block, 0);
    LLVMPositionBuilderAtEnd(unit->builder, block);
    LLVMValueRef direct = build_call_like(unit, call, numbered.items[i], arguments_of(unit, call));
    LLVMBuildBr(unit->builder, LLVMGetInstructionParent(call));
    if (result)
      LLVMAddIncoming(result, &direct, &block, 1);
  }
  if (result)
    LLVMReplaceAllUsesWith(call, result);
  LLVMInstructionEraseFromParent(call);
}

static bool has_candidate(LLVMValueRef call, Values numbered) {
  vec_each(function, &numbered)
    if (LLVMGlobalGetValueType(*function) == LLVMGetCalledFunctionType(call))
      return true;
  return false;
}

static Values find_indirect_calls(Unit *unit) {
  Values calls = {0};
  each_function(function, unit->module) {
    const Needs *needs = LLVMIsDeclaration(function) ? NULL : needs_of(unit, function);
    if (needs && needs->all & NEED_INDIRECT_CALLS)
      vec_each(needy, &needs->instructions)
        if (needy->needs & NEED_INDIRECT_CALLS)
          vec_push(&unit->scratch, &calls, needy->instruction);
  }
  return calls;
}

static bool imports_functions(Unit *unit) {
  each_function(function, unit->module)
    if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) &&
        callee_of(unit, function)->form == FORM_FUNCTION)
      return true;
  return false;
}

static const char extension[] = "SPV_INTEL_function_pointers";

// Whether a switch can stand for every call: no pointer comes from another module.
static bool is_closed(Unit *unit, Values calls, Values numbered) {
  vec_each(call, &calls)
    if (!LLVMIsAFunction(llvm_strip_casts(LLVMGetCalledValue(*call))) &&
        !has_candidate(*call, numbered))
      return false;
  return !imports_functions(unit);
}

// Legalisation changes a signature only together with its direct calls.
static bool outgrows_extension(Unit *unit, LLVMValueRef function) {
  LLVMTypeRef signature = LLVMGlobalGetValueType(function);
  bool outgrows = LLVMIsFunctionVarArg(signature);
  for (unsigned i = 0; i < LLVMGetNumContainedTypes(signature); i++)
    outgrows |= type_needs(unit, llvm_contained_type(signature, i)) & ILLEGAL_TYPE;
  return outgrows;
}

// The flat-pointers pass may make every pointer of space 0 generic, and a function pointer cannot
// be.
static bool has_flat_pointers(Unit *unit) {
  const CallTree *tree = call_tree_of(unit);
  vec_each(variable, &tree->variables)
    if (space_of(*variable) == SPACE_FUNCTION)
      return true;
  vec_each(function, &tree->functions)
    if (needs_of(unit, *function)->all & NEED_FLAT_POINTERS)
      return true;
  return false;
}

// A switch is used in spite of the extension where a callee may trap or change its signature.
static bool uses_extension(Unit *unit, Values calls, Values numbered) {
  if (!unit->target.function_pointers || !target_prefers(&unit->target, extension))
    return false;
  bool needs_switch = module_may_trap(unit) || has_flat_pointers(unit);
  vec_each(function, &numbered)
    needs_switch |= outgrows_extension(unit, *function);
  return !needs_switch || !is_closed(unit, calls, numbered);
}

static PassStatus resolve_indirect_calls(Unit *unit) {
  Values calls = find_indirect_calls(unit), numbered = {0};
  each_function(function, unit->module)
    if (is_address_taken(unit, function))
      vec_push(&unit->scratch, &numbered, function);
  if ((!calls.count && !numbered.count) || uses_extension(unit, calls, numbered))
    return PASS_UNCHANGED;
  if (unit->target.links && imports_functions(unit)) {
    unit_error(unit, calls.count ? calls.items[0] : numbered.items[0],
               "function pointers in a module that imports functions are not supported without the "
               "extension %s",
               extension);
    return PASS_FAILED;
  }
  Values indirect = {0};
  vec_each(call, &calls) {
    LLVMValueRef callee = llvm_strip_casts(LLVMGetCalledValue(*call));
    if (LLVMIsAFunction(callee))
      set_callee(*call, callee);
    else if (has_candidate(*call, numbered))
      vec_push(&unit->scratch, &indirect, *call);
    else
      unit_error(unit, *call,
                 "this indirect call is not supported: the module takes the address of no "
                 "function of its type");
  }
  for (uint32_t i = 0; i < numbered.count; i++)
    replace_address(unit, numbered.items[i], number_of(unit, i));
  vec_each(call, &indirect)
    dispatch(unit, *call, numbered);
  return PASS_CHANGED;
}

const Pass indirect_calls_pass = {.name = "indirect-calls", .on_module = resolve_indirect_calls};
