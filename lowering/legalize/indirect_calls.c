// Core SPIR-V has no function pointers. Each function whose address is taken gets a number to
// stand for it, and an indirect call becomes a switch over the numbered functions of its type.
#include "lowering/legalize/expand.h"

#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "analysis/traps.h"
#include "lowering/build/calls.h"
#include "lowering/build/flow.h"
#include "lowering/build/prune.h"
#include "lowering/legalize/vtables.h"
#include "utils/llvm/extras.h"

// Numbers are this far apart, so that they look aligned: C++ keeps a flag in a method's address.
enum { SPACING = 16 };

typedef struct Numbered {
  LLVMValueRef function;
  const Map *slots; // see vtables.h
} Numbered;
typedef Vec(Numbered) Numbering;

static LLVMValueRef number_of(Unit *unit, uint32_t index) {
  return const_integer(unit->size_type, SPACING * ((int64_t)index + 1));
}

// A kernel gets no number: its address goes only to the builtins that enqueue it.
static bool is_address_taken(Unit *unit, LLVMValueRef function) {
  return !is_kernel(function) && !LLVMGetIntrinsicID(function) && LLVMGetFirstUse(function) &&
         !is_builtin(callee_of(unit, function)) && llvm_has_address_taken(function);
}

// HIP's vtables hold functions as global pointers, though no cast leads from the one to the other.
static Values space_casts_of(Unit *unit, LLVMValueRef function) {
  Values casts = {0};
  each_use(use, function) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAAddrSpaceCastInst(user) ||
        (LLVMIsAConstantExpr(user) && LLVMGetConstOpcode(user) == LLVMAddrSpaceCast))
      vec_push(&unit->scratch, &casts, user);
  }
  return casts;
}

static void replace_address(Unit *unit, LLVMValueRef function, LLVMValueRef number) {
  Values calls = calls_of(unit, function), casts = space_casts_of(unit, function);
  vec_each(cast, &casts) {
    LLVMReplaceAllUsesWith(*cast, LLVMConstIntToPtr(number, LLVMTypeOf(*cast)));
    if (LLVMIsAInstruction(*cast))
      LLVMInstructionEraseFromParent(*cast);
  }
  llvm_remove_dead_constant_users(function);
  LLVMReplaceAllUsesWith(function, LLVMConstIntToPtr(number, LLVMTypeOf(function)));
  vec_each(call, &calls)
    set_callee(*call, function);
}

// What stands in a vtable for a pure or deleted method has one type for all of them.
static bool may_call(Unit *unit, LLVMValueRef call, const Numbered *target, bool by_slots) {
  const char *name = name_of(target->function);
  bool fits = LLVMGlobalGetValueType(target->function) == LLVMGetCalledFunctionType(call) ||
              strcmp(name, "__cxa_pure_virtual") == 0 || strcmp(name, "__cxa_deleted_virtual") == 0;
  return fits && (!by_slots || may_call_slot(unit, call, target->slots));
}

static bool has_candidate(Unit *unit, LLVMValueRef call, Numbering numbered, bool by_slots) {
  vec_each(target, &numbered)
    if (may_call(unit, call, target, by_slots))
      return true;
  return false;
}

static void dispatch(Unit *unit, LLVMValueRef call, Numbering numbered) {
  // A call that no vtable serves is never made, and any function of its type will do.
  bool by_slots = has_candidate(unit, call, numbered, true);
  build_before(unit, call);
  LLVMValueRef number = build_bits(unit, llvm_strip_casts(LLVMGetCalledValue(call)));
  LLVMValueRef choice = NULL, result = NULL;
  LLVMBasicBlockRef before = open_gap(unit, call);
  LLVMTypeRef type = LLVMTypeOf(call);
  build_before(unit, call);
  if (!is_void(type))
    result = LLVMBuildPhi(unit->builder, type, "");
  for (uint32_t i = 0; i < numbered.count; i++) {
    LLVMValueRef function = numbered.items[i].function;
    if (!may_call(unit, call, &numbered.items[i], by_slots))
      continue;
    LLVMBasicBlockRef block = add_block_before(unit, call);
    LLVMPositionBuilderAtEnd(unit->builder, before);
    if (choice)
      LLVMAddCase(choice, number_of(unit, i), block);
    else
      choice = LLVMBuildSwitch(unit->builder, number, block, 0);
    LLVMPositionBuilderAtEnd(unit->builder, block);
    LLVMValueRef direct = LLVMInstructionClone(call);
    LLVMInsertIntoBuilder(unit->builder, direct);
    set_callee(direct, function);
    LLVMBuildBr(unit->builder, LLVMGetInstructionParent(call));
    if (result)
      LLVMAddIncoming(result, &direct, &block, 1);
  }
  if (result)
    LLVMReplaceAllUsesWith(call, result);
  LLVMInstructionEraseFromParent(call);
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
static bool is_closed(Unit *unit, Values calls, Numbering numbered) {
  vec_each(call, &calls)
    if (!LLVMIsAFunction(llvm_strip_casts(LLVMGetCalledValue(*call))) &&
        !has_candidate(unit, *call, numbered, false))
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
static bool uses_extension(Unit *unit, Values calls, Numbering numbered) {
  if (!unit->target.function_pointers || !target_prefers(&unit->target, extension))
    return false;
  bool needs_switch = module_may_trap(unit) || has_flat_pointers(unit);
  vec_each(target, &numbered) {
    Values casts = space_casts_of(unit, target->function);
    vec_each(cast, &casts)
      if (space_of(*cast) != SPACE_GENERIC)
        return false;
    needs_switch |= outgrows_extension(unit, target->function);
  }
  return !needs_switch || !is_closed(unit, calls, numbered);
}

// A number means nothing to another module. An import that only uncalled functions reach is gone
// by now, as a deleting destructor's operator delete often is.
static void refuse_imports(Unit *unit, LLVMValueRef where) {
  if (unit->target.links && imports_functions(unit))
    unit_error(unit, where,
               "function pointers in a module that imports functions are not supported without the "
               "extension %s",
               extension);
}

static PassStatus resolve_indirect_calls(Unit *unit) {
  Values calls = find_indirect_calls(unit);
  Numbering numbered = {0};
  each_function(function, unit->module)
    if (is_address_taken(unit, function))
      vec_push(&unit->scratch, &numbered, (Numbered){function, vtable_slots_of(unit, function)});
  if ((!calls.count && !numbered.count) || uses_extension(unit, calls, numbered))
    return PASS_UNCHANGED;
  Values indirect = {0};
  vec_each(call, &calls) {
    LLVMValueRef callee = llvm_strip_casts(LLVMGetCalledValue(*call));
    if (LLVMIsAFunction(callee)) {
      set_callee(*call, callee);
    } else if (has_candidate(unit, *call, numbered, false)) {
      vec_push(&unit->scratch, &indirect, *call);
    } else {
      refuse_imports(unit, *call);
      unit_error(unit, *call,
                 "this indirect call is not supported: the module takes the address of no "
                 "function of its type");
    }
  }
  for (uint32_t i = 0; i < numbered.count; i++)
    replace_address(unit, numbered.items[i].function, number_of(unit, i));
  vec_each(call, &indirect)
    dispatch(unit, *call, numbered);
  analysis_invalidate(unit, NULL, ASPECT_NONE);
  delete_unreached_globals(unit);
  refuse_imports(unit, NULL);
  return PASS_CHANGED;
}

const Pass indirect_calls_pass = {.name = "indirect-calls", .on_module = resolve_indirect_calls};
