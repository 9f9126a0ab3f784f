#include "lowering/tuning/passes.h"

#include "analysis/call_tree.h"
#include "analysis/callee.h"
#include "analysis/exact.h"
#include "analysis/exact_marks.h"
#include "analysis/intrinsics.h"
#include "lowering/build/edit.h"
#include "utils/llvm/extras.h"
#include "utils/llvm/folding.h"

#include <llvm-c/Comdat.h>

// The OpenCL.std name of the precise form of a call that a device may approximate, or NULL. A
// multiply-add, which may round once or twice, is "mad".
static const char *precise_name(Unit *unit, LLVMValueRef instruction) {
  static const char *const prefixes[] = {"native_", "half_", "fast_"};
  if (!LLVMIsACallInst(instruction))
    return NULL;
  const Callee *callee = callee_of_call(unit, instruction);
  if (callee->form != FORM_EXTENDED)
    return intrinsic_of(instruction) == INTRINSIC_fmuladd ? "mad" : NULL;
  const char *name = grammar_by_value(&grammar_opencl, callee->extended)->name;
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    if (starts_with(name, prefixes[i]))
      return name + strlen(prefixes[i]);
  return strcmp(name, "mad") == 0 ? name : NULL;
}

static LLVMValueRef build_precise(Unit *unit, LLVMValueRef call, const char *name) {
  enum { MOST_ARGUMENTS = 3 };
  LLVMBuilderRef builder = unit->builder;
  LLVMTypeRef type = LLVMTypeOf(call);
  LLVMValueRef x[MOST_ARGUMENTS] = {0};
  unsigned count = LLVMGetNumArgOperands(call);
  for (unsigned i = 0; i < count; i++)
    x[i] = LLVMGetOperand(call, i);
  if (strcmp(name, "mad") == 0)
    return LLVMBuildFAdd(builder, LLVMBuildFMul(builder, x[0], x[1], ""), x[2], "");
  if (strcmp(name, "divide") == 0)
    return LLVMBuildFDiv(builder, x[0], x[1], "");
  if (strcmp(name, "recip") == 0)
    return LLVMBuildFDiv(builder, llvm_const_splat(type, LLVMConstReal(scalar_of(type), 1)), x[0],
                         "");
  return build_named_call(unit, arena_printf(&unit->scratch, "__spirv_ocl_%s", name), type, x,
                          count);
}

static bool is_loose(Unit *unit, LLVMValueRef instruction) {
  return LLVMCanValueUseFastMathFlags(instruction) &&
         (LLVMGetFastMathFlags(instruction) || llvm_get_metadata(instruction, "fpmath") ||
          precise_name(unit, instruction));
}

static void tighten(Unit *unit, LLVMValueRef instruction) {
  llvm_make_strict(instruction);
  const char *name = precise_name(unit, instruction);
  if (name) {
    build_before(unit, instruction);
    replace_instruction(instruction, build_precise(unit, instruction, name));
  }
}

// The calls that are outside the slice get a copy of the function as it was.
static void spare_other_callers(Unit *unit, const ExactSlice *slice, LLVMValueRef function) {
  Values calls = {0};
  each_use(use, function) {
    LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
    if (call && LLVMGetCalledValue(call) == function && !is_exact(slice, call))
      vec_push(&unit->scratch, &calls, call);
  }
  if (!calls.count || is_kernel(function))
    return;
  LLVMValueRef copy = llvm_clone_function(function);
  LLVMSetLinkage(copy, LLVMInternalLinkage);
  LLVMSetComdat(copy, NULL);
  vec_each(call, &calls)
    LLVMSetOperand(*call, (unsigned)LLVMGetNumOperands(*call) - 1, copy);
}

// Returns whether the function, or one that it calls for the slice, has anything to change.
static bool find_loose(Unit *unit, const ExactSlice *slice, const Map *changing,
                       LLVMValueRef function, Values *loose) {
  uint32_t before = loose->count;
  bool calls_changing = false;
  each_block(block, function)
    each_instruction(instruction, block) {
      if (!is_exact(slice, instruction))
        continue;
      if (is_loose(unit, instruction))
        vec_push(&unit->scratch, loose, instruction);
      calls_changing |=
          LLVMIsACallInst(instruction) && map_get_number(changing, LLVMGetCalledValue(instruction));
    }
  return calls_changing || loose->count > before;
}

static void forget_classes(LLVMValueRef owner, unsigned parameter_count) {
  unsigned kind = LLVMGetEnumAttributeKindForName("nofpclass", strlen("nofpclass"));
  for (LLVMAttributeIndex i = LLVMAttributeReturnIndex; i <= parameter_count; i++)
    (LLVMIsAFunction(owner) ? LLVMRemoveEnumAttributeAtIndex
                            : LLVMRemoveCallSiteEnumAttribute)(owner, i, kind);
}

// Fast maths is in attributes too, by which an optimiser knows that an argument is no NaN, say.
static void forget_promises(const ExactSlice *slice, LLVMValueRef function) {
  static const char *const promises[] = {"no-nans-fp-math",         "no-infs-fp-math",
                                         "no-signed-zeros-fp-math", "approx-func-fp-math",
                                         "unsafe-fp-math",          "less-precise-fpmad"};
  bool has_members = false;
  each_block(block, function)
    each_instruction(instruction, block) {
      if (!is_exact(slice, instruction))
        continue;
      has_members = true;
      if (!LLVMIsACallInst(instruction))
        continue;
      forget_classes(instruction, LLVMGetNumArgOperands(instruction));
      LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(instruction));
      if (callee)
        forget_classes(callee, LLVMCountParams(callee));
    }
  if (!has_members)
    return;
  forget_classes(function, LLVMCountParams(function));
  for (size_t i = 0; i < COUNT_OF(promises); i++)
    LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, promises[i],
                                     (unsigned)strlen(promises[i]));
}

static PassStatus apply(Unit *unit, ExactMarks marks) {
  if (!marks.marked.count)
    return PASS_UNCHANGED;
  unit->has_exact_outputs = true;
  const ExactSlice *slice = exact_slice_of(unit);
  const Values *functions = &call_tree_of(unit)->functions;
  Map changing = {0};
  Values loose = {0};
  vec_each(function, functions)
    map_put_number(&unit->scratch, &changing, *function,
                   find_loose(unit, slice, &changing, *function, &loose));
  // Callers first, since the calls in a copy are outside the slice too.
  for (uint32_t i = functions->count; i--;)
    if (map_get_number(&changing, functions->items[i]))
      spare_other_callers(unit, slice, functions->items[i]);
  vec_each(function, functions)
    forget_promises(slice, *function);
  vec_each(instruction, &loose)
    tighten(unit, *instruction);
  return PASS_CHANGED;
}

static PassStatus run(Unit *unit) {
  ExactMarks marks = find_exact_marks(&unit->scratch, unit->module, unit->options);
  if (!marks.error)
    return apply(unit, marks);
  unit_error(unit, NULL, "%s", marks.error);
  return PASS_FAILED;
}

static PassStatus run_before_linking(Unit *unit) {
  return apply(unit, find_exact_marks(&unit->scratch, unit->module, unit->options));
}

const Pass exact_pass = {.name = "exact", .keeps = ASPECT_BLOCKS, .on_module = run};
const Pass exact_before_linking_pass = {
    .name = "exact", .keeps = ASPECT_BLOCKS, .on_module = run_before_linking};
