// Older SYCL front ends have no type for a sampled image. They declare __spirv_SampledImage to give
// a pointer, or the image's own type, and hand that straight to the builtins that sample.
#include "analysis/handles.h"
#include "import/passes.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/calls.h"
#include "lowering/build/values.h"

static bool is_sampling(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->form == FORM_INSTRUCTION && callee->op == SpvOpImageSampleExplicitLod &&
         callee->parameter_count;
}

static LLVMTypeRef sampled_type(Unit *unit, LLVMTypeRef image) {
  LLVMTypeRef texel = LLVMGetTargetExtTypeTypeParam(image, 0);
  unsigned parameters[IMAGE_PARAMETER_COUNT];
  for (ImageParameter each = 0; each < IMAGE_PARAMETER_COUNT; each++)
    parameters[each] = image_parameter(image, each);
  return LLVMTargetExtTypeInContext(unit->llvm, "spirv.SampledImage", &texel, 1, parameters,
                                    IMAGE_PARAMETER_COUNT);
}

static bool is_mistyped(Unit *unit, LLVMValueRef value) {
  if (!LLVMIsACallInst(value) || callee_of_call(unit, value)->op != SpvOpSampledImage ||
      is_handle_named(LLVMTypeOf(value), "spirv.SampledImage") || !LLVMGetNumArgOperands(value))
    return false;
  LLVMTypeRef image = LLVMTypeOf(operand(value, 0));
  return is_image(image) && LLVMGetTargetExtTypeNumTypeParams(image) == 1 &&
         LLVMGetTargetExtTypeNumIntParams(image) == IMAGE_PARAMETER_COUNT;
}

static LLVMValueRef rewrite(Unit *unit, LLVMValueRef call, const Callee *callee) {
  LLVMValueRef old = operand(call, 0);
  if (!is_mistyped(unit, old))
    return NULL;
  Values parts = arguments_of(unit, old), arguments = arguments_of(unit, call);
  arguments.items[0] =
      build_named_call(unit, "__spirv_SampledImage", sampled_type(unit, LLVMTypeOf(parts.items[0])),
                       parts.items, parts.count);
  LLVMSetOperand(call, 0, LLVMGetPoison(LLVMTypeOf(old)));
  if (!LLVMGetFirstUse(old))
    LLVMInstructionEraseFromParent(old);
  return build_named_call(unit, callee->name, LLVMTypeOf(call), arguments.items, arguments.count);
}

static PassStatus run(Unit *unit) { return rewrite_builtin_calls(unit, is_sampling, rewrite); }

const Pass sampled_images_pass = {
    .name = "sampled-images", .keeps = ASPECT_BLOCKS, .on_module = run};
