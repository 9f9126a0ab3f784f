// Runs the stages that images.h describes.
#include "lowering/build/flow.h"
#include "lowering/build/prune.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/choices.h"
#include "lowering/vulkan/images/images.h"
#include "lowering/vulkan/passes.h"

static bool is_same_kind_of_image(LLVMTypeRef a, LLVMTypeRef b) {
  for (ImageParameter i = 0; i < IMAGE_PARAMETER_COUNT; i++)
    if (image_parameter(a, i) != image_parameter(b, i))
      return false;
  return true;
}

static bool may_be(const Values *choices, const Handle *handle) {
  vec_each(choice, choices)
    if (!LLVMIsAConstantInt(*choice) || LLVMConstIntGetZExtValue(*choice) == handle->number)
      return true;
  return false;
}

// `image` is the type that is wanted, or NULL for a sampler.
static Handles candidates(const Images *images, const ImageUse *use, LLVMValueRef number,
                          LLVMTypeRef image) {
  Arena *scratch = &images->unit->scratch;
  Values choices = choices_of(scratch, number);
  Handles found = {0};
  vec_each(handle, &use->kernel->arguments) {
    LLVMTypeRef type = (*handle)->type;
    bool fits = is_image(type) ? image && is_same_kind_of_image(type, image) : !image;
    if (fits && may_be(&choices, *handle))
      vec_push(scratch, &found, *handle);
  }
  vec_each(handle, &images->literals)
    if (!image && may_be(&choices, *handle))
      vec_push(scratch, &found, *handle);
  if (!found.count && choices.count && !LLVMIsNull(choices.items[0]))
    unit_error(images->unit, function_of(use->call),
               "%s is given a handle that is no argument of the kernel", use->callee->name);
  return found;
}

// What one use decides about a handle holds for all the others, so this comes before any is built.
static void survey(const Images *images, ImageUse *use) {
  build_before(images->unit, use->call);
  if (!decode_image_use(images->unit, use)) {
    unit_error(images->unit, function_of(use->call),
               "%s is not supported on Vulkan with these arguments", use->callee->name);
    return;
  }
  use->images = candidates(images, use, use->image, use->image_type);
  if (use->sampler)
    use->samplers = candidates(images, use, use->sampler, NULL);
  else
    vec_push(&images->unit->scratch, &use->samplers, NULL);
  vec_each(image, &use->images)
    if (use->action <= ACTION_WRITE)
      (*image)->texel = use->texel;
  vec_each(sampler, &use->samplers)
    if (*sampler && (*sampler)->argument && needs_normalized_coordinates(use->image_type))
      (*sampler)->is_normalized = true;
}

static LLVMValueRef is_chosen(Unit *unit, LLVMValueRef number, const Handles *handles,
                              const Handle *handle) {
  return handles->count == 1 ? LLVMConstAllOnes(unit->i1)
                             : build_icmp_to(unit, LLVMIntEQ, number, handle->number);
}

// Gives `otherwise` unless the condition holds.
static LLVMValueRef build_access_if(Unit *unit, LLVMValueRef condition, const ImageUse *use,
                                    const Handle *image, const Handle *sampler,
                                    LLVMValueRef otherwise) {
  Guard guard = open_guard(unit, use->call, condition);
  LLVMValueRef value = build_image_access(unit, use, image, sampler);
  return unit->error ? NULL : close_guard(unit, &guard, value, otherwise);
}

// The variable through which an image is accessed must have the sign of its format
// (VUID-vkCmdDispatch-format-07753). So the binding gets one of each sign, and the format chooses.
static LLVMValueRef build_signless_access_if(Unit *unit, LLVMValueRef condition,
                                             const ImageUse *use, const Handle *image,
                                             const Handle *sampler, LLVMValueRef otherwise) {
  ImageUse unsigned_use = *use;
  Handle unsigned_image = *image;
  unsigned_use.texel = unsigned_image.texel = TEXEL_UNSIGNED;
  LLVMValueRef is_unsigned = build_has_unsigned_format(unit, use, image);
  LLVMValueRef is_signed = LLVMBuildNot(unit->builder, is_unsigned, "");
  otherwise = build_access_if(unit, build_op(unit, LLVMAnd, condition, is_unsigned), &unsigned_use,
                              &unsigned_image, sampler, otherwise);
  return unit->error ? NULL
                     : build_access_if(unit, build_op(unit, LLVMAnd, condition, is_signed), use,
                                       image, sampler, otherwise);
}

static bool is_signless(const Unit *unit, const ImageUse *use, const Handle *image) {
  Texel texel = use->action <= ACTION_WRITE ? use->texel : image->texel;
  return texel == TEXEL_SIGNED && use->action < ACTION_CHANNEL_ORDER && has_signless_texels(unit);
}

static LLVMValueRef dispatch(Unit *unit, const ImageUse *use) {
  LLVMTypeRef type = LLVMTypeOf(use->call);
  LLVMValueRef result = is_void(type) ? NULL : LLVMConstNull(type);
  build_before(unit, use->call);
  vec_each(image, &use->images)
    vec_each(sampler, &use->samplers) {
      LLVMValueRef is_image = is_chosen(unit, use->image, &use->images, *image);
      LLVMValueRef is_sampler = is_chosen(unit, use->sampler, &use->samplers, *sampler);
      LLVMValueRef are_both = build_op(unit, LLVMAnd, is_image, is_sampler);
      result = is_signless(unit, use, *image)
                   ? build_signless_access_if(unit, are_both, use, *image, *sampler, result)
                   : build_access_if(unit, are_both, use, *image, *sampler, result);
      if (unit->error)
        return NULL;
      if (may_blur(unit, use, *image, *sampler))
        result = build_filter_if_blurred(unit, are_both, use, *image, *sampler, result);
    }
  return result;
}

static PassStatus lower_images(Unit *unit) {
  Images images = {.unit = unit};
  if (!number_handles(&images))
    return PASS_UNCHANGED;
  vec_each(use, &images.uses)
    if (!unit->error)
      survey(&images, use);
  vec_each(use, &images.uses)
    if (!unit->error)
      use->result = dispatch(unit, use);
  if (unit->error)
    return PASS_FAILED;
  vec_each(use, &images.uses) // only now, since one use's operand may be another's call
    if (use->result)
      replace_instruction(use->call, use->result);
    else
      LLVMInstructionEraseFromParent(use->call);
  analysis_invalidate(unit, NULL, ASPECT_NONE);
  delete_unreached_globals(unit); // the functions that were copied
  return PASS_CHANGED;
}

const Pass images_pass = {.name = "images", .on_module = lower_images};
