// The two instructions of SPV_INTEL_bfloat16_conversion hold a bfloat as its 16 bits, and round to
// nearest even. Where the module cannot have them, they become LLVM's own conversions.
#include "import/passes.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/values.h"

// By name, since older SPIRV-Headers lack both.
static bool narrows(const Callee *callee) {
  return starts_with(callee->name, "__spirv_ConvertFToBF16INTEL");
}

static bool lacks_instruction(const Unit *unit, const Callee *callee) {
  return (narrows(callee) || starts_with(callee->name, "__spirv_ConvertBF16ToFINTEL")) &&
         (callee->form == FORM_UNKNOWN_INSTRUCTION ||
          !target_allows(&unit->target, "SPV_INTEL_bfloat16_conversion"));
}

// A call with other types, such as matrices, is left to be refused.
static LLVMValueRef rewrite(Unit *unit, LLVMValueRef call, const Callee *callee) {
  if (callee->parameter_count != 1)
    return NULL;
  LLVMValueRef value = operand(call, 0);
  LLVMTypeRef from = LLVMTypeOf(value), to = LLVMTypeOf(call);
  LLVMTypeRef floats = floats_like(unit, to), bits = integers_like(unit, 16, to);
  LLVMTypeRef bfloats = shaped_like(LLVMBFloatTypeInContext(unit->llvm), to);
  if (narrows(callee) && from == floats && to == bits)
    return build_bits(unit, LLVMBuildFPTrunc(unit->builder, value, bfloats, ""));
  if (!narrows(callee) && from == bits && to == floats)
    return LLVMBuildFPExt(unit->builder, build_from_bits(unit, value, bfloats), floats, "");
  return NULL;
}

static PassStatus run(Unit *unit) {
  return rewrite_builtin_calls(unit, lacks_instruction, rewrite);
}

const Pass bfloat_conversions_pass = {
    .name = "bfloat-conversions", .keeps = ASPECT_BLOCKS, .on_module = run};
