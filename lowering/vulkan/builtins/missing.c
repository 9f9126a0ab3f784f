// A builtin that Vulkan has no faithful instruction for is refused, never given a coarser one.
#include "lowering/build/builtin_calls.h"
#include "lowering/vulkan/passes.h"

static bool is_for_kernels_only(SpvOp op) {
  static const SpvCapability kernel_capabilities[] = {
      SpvCapabilityKernel,       SpvCapabilityAddresses,        SpvCapabilityGroups,
      SpvCapabilityPipes,        SpvCapabilityPipeStorage,      SpvCapabilityDeviceEnqueue,
      SpvCapabilityNamedBarrier, SpvCapabilitySubgroupDispatch, SpvCapabilityLiteralSampler};
  const GrammarEntry *entry = grammar_by_value(&grammar_instructions, op);
  for (size_t i = 0; i < COUNT_OF(kernel_capabilities); i++)
    if (entry->capability_count == 1 && entry->capabilities[0] == kernel_capabilities[i])
      return true;
  return false;
}

static bool is_missing(const Unit *unit, const Callee *callee) {
  (void)unit;
  // The pointer pass resolves these casts.
  bool casts = callee->op == SpvOpGenericCastToPtrExplicit;
  switch (callee->form) {
  case FORM_GLSL:
  case FORM_WORK_ITEM:
  case FORM_SPEC_CONSTANT:
  case FORM_DESCRIPTOR:
    return false;
  case FORM_RECIPE:
    return !casts &&
           (callee->op < SpvOpGroupNonUniformElect || callee->op > SpvOpGroupNonUniformQuadSwap);
  case FORM_INSTRUCTION:
    return !casts && is_for_kernels_only(callee->op);
  default:
    return true;
  }
}

static LLVMValueRef refuse(Unit *unit, LLVMValueRef call, const Callee *callee) {
  unit_error(unit, call, "the builtin '%s' is not supported on Vulkan", callee->name);
  return NULL;
}

static PassStatus run(Unit *unit) { return rewrite_builtin_calls(unit, is_missing, refuse); }

const Pass missing_builtins_pass = {.name = "missing-builtins", .on_module = run};
