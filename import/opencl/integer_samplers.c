// SPIR 1.2 has no type for a sampler, and a kernel takes one as an i32. SPIR-V makes a sampler from
// bits only if they are constant, so such a parameter gets the sampler's own type.
#include "analysis/callee.h"
#include "analysis/handles.h"
#include "import/passes.h"
#include "lowering/build/calls.h"
#include "lowering/build/values.h"
#include "utils/llvm/extras.h"

static bool is_only_a_sampler(Unit *unit, LLVMValueRef parameter) {
  if (LLVMTypeOf(parameter) != unit->i32)
    return false;
  each_use(use, parameter) {
    LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
    unsigned index = call ? callee_of_call(unit, call)->image.sampler : 0;
    if (!index || index >= LLVMGetNumArgOperands(call) || LLVMGetOperandUse(call, index) != use)
      return false;
  }
  return LLVMGetFirstUse(parameter);
}

static void pass_sampler(Unit *unit, LLVMValueRef call, LLVMValueRef sampler) {
  Values arguments = arguments_of(unit, call);
  arguments.items[callee_of_call(unit, call)->image.sampler] = sampler;
  build_before(unit, call);
  replace_instruction(call, build_named_call(unit, name_of(LLVMGetCalledValue(call)),
                                             LLVMTypeOf(call), arguments.items, arguments.count));
}

static bool retype_samplers(Unit *unit, LLVMValueRef old) {
  Types types = parameter_types(unit, old);
  bool has_any = false;
  for (unsigned i = 0; i < types.count; i++)
    if (is_only_a_sampler(unit, LLVMGetParam(old, i))) {
      types.items[i] = opencl_handle_named(unit, "sampler");
      has_any = true;
    }
  if (!has_any)
    return false;
  LLVMValueRef kernel =
      retype_function(unit, old, LLVMGetReturnType(LLVMGlobalGetValueType(old)), types);
  for (unsigned i = 0; i < types.count; i++) {
    LLVMValueRef from = LLVMGetParam(old, i), to = LLVMGetParam(kernel, i);
    llvm_take_name(to, from);
    if (LLVMTypeOf(from) == LLVMTypeOf(to))
      LLVMReplaceAllUsesWith(from, to);
    while (LLVMGetFirstUse(from))
      pass_sampler(unit, LLVMGetUser(LLVMGetFirstUse(from)), to);
  }
  retire_function(old, kernel);
  return true;
}

static PassStatus run(Unit *unit) {
  Values kernels = kernels_of(&unit->scratch, unit->module);
  bool changed = false;
  vec_each(kernel, &kernels)
    changed |= !LLVMGetFirstUse(*kernel) && retype_samplers(unit, *kernel);
  return changed_if(changed);
}

const Pass integer_samplers_pass = {.name = "integer-samplers", .on_module = run};
