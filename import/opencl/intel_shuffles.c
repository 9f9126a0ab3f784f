// Core SPIR-V has shuffles from version 1.3. HIP's toolchains cap the version below that, but allow
// SPV_INTEL_subgroups, whose shuffles give the same wherever the core ones are defined.
#include "analysis/builtin_operands.h"
#include "import/passes.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/values.h"

enum { VERSION_WITH_SHUFFLES = 3 };

// In the order of the core instructions. The last two read on into a second value.
static const char *const names[] = {
    "__spirv_SubgroupShuffleINTEL", "__spirv_SubgroupShuffleXorINTEL",
    "__spirv_SubgroupShuffleUpINTEL", "__spirv_SubgroupShuffleDownINTEL"};

// A broadcast is a shuffle from one work-item.
static SpvOp shuffle_of(const Callee *callee) {
  return callee->op == SpvOpGroupNonUniformBroadcast ? SpvOpGroupNonUniformShuffle : callee->op;
}

static bool needs_extension(const Unit *unit, const Callee *callee) {
  return unit->target.max_version < VERSION_WITH_SHUFFLES &&
         shuffle_of(callee) >= SpvOpGroupNonUniformShuffle &&
         shuffle_of(callee) <= SpvOpGroupNonUniformShuffleDown &&
         callee->parameter_count == callee->first_value + 2U &&
         target_allows(&unit->target, "SPV_INTEL_subgroups");
}

static LLVMValueRef rewrite(Unit *unit, LLVMValueRef call, const Callee *callee) {
  LLVMValueRef value = operand(call, callee->first_value),
               lane = operand(call, callee->first_value + 1);
  LLVMTypeRef type = LLVMTypeOf(call);
  if (execution_scope(call, callee) != SpvScopeSubgroup || !is_integer(LLVMTypeOf(lane)) ||
      scalar_of(type) == unit->i1)
    return NULL;
  lane = build_resize(unit, lane, 32, false);
  const char *name = names[shuffle_of(callee) - SpvOpGroupNonUniformShuffle];
  return shuffle_of(callee) < SpvOpGroupNonUniformShuffleUp
             ? build_named_call(unit, name, type, ARGUMENTS(value, lane))
             : build_named_call(unit, name, type, ARGUMENTS(value, value, lane));
}

static PassStatus run(Unit *unit) { return rewrite_builtin_calls(unit, needs_extension, rewrite); }

const Pass intel_shuffles_pass = {
    .name = "intel-shuffles", .keeps = ASPECT_BLOCKS, .on_module = run};
