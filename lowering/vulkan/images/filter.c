// QUIRK_FINE_WEIGHTS. At a texel's centre a linear filter gives that texel alone. But a coordinate
// that has been divided by the size comes back from the sampler a rounding error off, and a driver
// that keeps every bit of the weights then lets in a neighbour, which may be huge. So such a read
// fetches the texels and filters them itself (OpenCL, "Addressing and Filter Modes").
#include "lowering/build/flow.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/images/images.h"
#include "lowering/vulkan/library.h"

enum { MOST_DIMENSIONS = 3 };

// One of the two texels that a coordinate lies between, along one axis.
typedef struct Side {
  LLVMValueRef place; // moved into the image
  LLVMValueRef weight, is_border;
} Side;

bool may_blur(const Unit *unit, const ImageUse *use, const Handle *image, const Handle *sampler) {
  return sampler && target_has_quirk(&unit->target, QUIRK_FINE_WEIGHTS) &&
         use->action == ACTION_READ && use->texel == TEXEL_FLOAT && !use->details[0] &&
         !is_integer(scalar_of(LLVMTypeOf(use->coordinate))) && divides_by_size(image, sampler) &&
         (sampler->argument || sampler->number & SAMPLER_LINEAR);
}

static LLVMValueRef plus(Unit *unit, LLVMValueRef value, double amount) {
  return build_op(unit, LLVMFAdd, value, const_real(LLVMTypeOf(value), amount));
}

static LLVMValueRef has_mode(Unit *unit, const Sampling *sampling, int64_t bits, int64_t mode) {
  return build_icmp_to(unit, LLVMIntEQ, build_op_by(unit, LLVMAnd, sampling->mask, bits), mode);
}

// Farther from a centre, the error is slight beside the neighbour's rightful weight.
static LLVMValueRef build_misses_centre(Unit *unit, const Sampling *sampling, unsigned axis) {
  LLVMValueRef point = build_lane(unit, sampling->point, axis);
  LLVMValueRef size = build_lane(unit, sampling->size, axis);
  LLVMValueRef centre = plus(unit, build_unary(unit, "llvm.floor", point), 0.5);
  LLVMValueRef gap = build_unary(unit, "llvm.fabs", build_op(unit, LLVMFSub, point, centre));
  LLVMValueRef returned = build_op(unit, LLVMFMul, build_lane(unit, sampling->divided, axis), size);
  return build_op(unit, LLVMAnd,
                  build_fcmp(unit, LLVMRealOLT, gap, const_real(LLVMTypeOf(gap), 0x1p-8)),
                  build_fcmp(unit, LLVMRealONE, returned, point));
}

static LLVMValueRef build_is_blurred(Unit *unit, const Sampling *sampling, unsigned dimensions) {
  LLVMValueRef misses = LLVMConstNull(unit->i1);
  for (unsigned axis = 0; axis < dimensions; axis++)
    misses = build_op(unit, LLVMOr, misses, build_misses_centre(unit, sampling, axis));
  return build_op(unit, LLVMAnd, misses,
                  has_mode(unit, sampling, SAMPLER_LINEAR | SAMPLER_NORMALIZED, SAMPLER_LINEAR));
}

static LLVMValueRef build_within(Unit *unit, const Sampling *sampling, unsigned axis,
                                 LLVMValueRef place) {
  LLVMValueRef last = plus(unit, build_lane(unit, sampling->size, axis), -1);
  place = build_binary(unit, "llvm.maxnum", place, LLVMConstNull(LLVMTypeOf(place)));
  return build_binary(unit, "llvm.minnum", place, last);
}

static void find_sides(Unit *unit, const Sampling *sampling, unsigned axis, Side sides[2]) {
  LLVMValueRef point = plus(unit, build_lane(unit, sampling->point, axis), -0.5);
  LLVMValueRef low = build_unary(unit, "llvm.floor", point), high = plus(unit, low, 1);
  LLVMValueRef has_border = has_mode(unit, sampling, SAMPLER_ADDRESSING, SAMPLER_CLAMP);
  sides[0].weight = build_op(unit, LLVMFSub, high, point);
  sides[1].weight = build_op(unit, LLVMFSub, point, low);
  for (Side *side = sides; side < sides + 2; side++) {
    LLVMValueRef wanted = side == sides ? low : high;
    side->place = build_within(unit, sampling, axis, wanted);
    side->is_border =
        build_op(unit, LLVMAnd, has_border, build_fcmp(unit, LLVMRealONE, side->place, wanted));
  }
}

static LLVMValueRef build_read_at(Unit *unit, const ImageUse *use, const Handle *image,
                                  const Handle *sampler, LLVMValueRef coordinate) {
  ImageUse read = *use;
  read.coordinate = coordinate;
  return build_at_least_float(unit, build_image_access(unit, &read, image, sampler));
}

static LLVMValueRef build_filter(Unit *unit, const ImageUse *use, const Handle *image,
                                 const Handle *sampler, const Sampling *sampling) {
  unsigned dimensions = image_dimensions(image->type);
  LLVMValueRef place = sampling->point;
  // The border's colour depends on the image's format, which only the sampler knows.
  LLVMValueRef border = build_read_at(unit, use, image, sampler, const_real(LLVMTypeOf(place), -2));
  if (image_parameter(image->type, IMAGE_IS_ARRAY)) {
    LLVMValueRef layer = build_unary(unit, "llvm.rint", build_lane(unit, place, dimensions));
    place =
        build_with_lane(unit, place, dimensions, build_within(unit, sampling, dimensions, layer));
  }
  Side sides[MOST_DIMENSIONS][2];
  for (unsigned axis = 0; axis < dimensions; axis++)
    find_sides(unit, sampling, axis, sides[axis]);

  LLVMValueRef sum = NULL;
  for (unsigned corner = 0; corner < 1U << dimensions; corner++) {
    LLVMValueRef weight = NULL, is_border = LLVMConstNull(unit->i1);
    for (unsigned axis = 0; axis < dimensions; axis++) {
      const Side *side = &sides[axis][corner >> axis & 1];
      place = build_with_lane(unit, place, axis, side->place);
      weight = weight ? build_op(unit, LLVMFMul, weight, side->weight) : side->weight;
      is_border = build_op(unit, LLVMOr, is_border, side->is_border);
    }
    LLVMValueRef texel =
        build_select(unit, is_border, border, build_read_at(unit, use, image, NULL, place));
    LLVMValueRef term =
        build_op(unit, LLVMFMul, texel, build_splat(unit, weight, LLVMTypeOf(texel)));
    sum = sum ? build_op(unit, LLVMFAdd, sum, term) : term;
  }
  return LLVMBuildFPCast(unit->builder, sum, LLVMTypeOf(use->call), "");
}

LLVMValueRef build_filter_if_blurred(Unit *unit, LLVMValueRef condition, const ImageUse *use,
                                     const Handle *image, const Handle *sampler,
                                     LLVMValueRef sampled) {
  Sampling sampling = build_sampling(unit, use, image, sampler);
  LLVMValueRef is_blurred = build_is_blurred(unit, &sampling, image_dimensions(image->type));
  Guard guard = open_guard(unit, use->call, build_op(unit, LLVMAnd, condition, is_blurred));
  return close_guard(unit, &guard, build_filter(unit, use, image, sampler, &sampling), sampled);
}
