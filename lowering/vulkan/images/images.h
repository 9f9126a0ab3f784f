// The images pass. On Vulkan an image or a sampler is a variable, whose type depends on how it is
// read, and it cannot be kept in memory or chosen by a phi. So the pass numbers them:
//
//   numbering.c  makes every handle an i32, and copies functions until most of those are constants
//   decode.c     finds the values that a builtin's call is given
//   dispatch.c   finds the handles that a call may be given, and branches if there are several
//   access.c     builds what the call does to one known image, with one known sampler
//   filter.c     filters in the kernel where the sampler would miss a texel's centre
//
// Afterwards a handle is only ever a call of FORM_DESCRIPTOR, just before its one use.
#pragma once

#include "analysis/builtin_operands.h"
#include "analysis/texels.h"

// An argument's number is its ordinal plus one, and a literal sampler's is FIRST_LITERAL plus its
// mask. A sampled image has its sampler's number above its image's.
enum { FIRST_LITERAL = 0x8000, SAMPLER_SHIFT = 16 };

// The bits of a sampler's mask, as OpenCL C has them.
enum {
  SAMPLER_NORMALIZED = 1,
  SAMPLER_ADDRESSING = 0xE, // the field, of which SAMPLER_CLAMP is the value with a border
  SAMPLER_CLAMP = 4,
  SAMPLER_LINEAR = 0x20,
  SAMPLER_MASKS = 0x40,
};

typedef enum Texel { TEXEL_FLOAT, TEXEL_SIGNED, TEXEL_UNSIGNED } Texel;

typedef struct Handle {
  uint32_t number;
  LLVMTypeRef type;
  const Resource *argument; // NULL for a literal sampler
  Texel texel;              // how an image is read or written, if it is
  bool is_normalized;       // the host must bind this sampler with normalised coordinates
} Handle;
typedef Vec(Handle *) Handles;

typedef struct ImageKernel {
  KernelInterface *interface;
  LLVMValueRef push_constants;
  Handles arguments;
} ImageKernel;

typedef enum Action {
  ACTION_READ,
  ACTION_WRITE,
  ACTION_SIZE,
  ACTION_LEVELS,
  ACTION_SAMPLES,
  ACTION_CHANNEL_ORDER,
  ACTION_CHANNEL_TYPE,
} Action;

// A call of an image builtin.
typedef struct ImageUse {
  ImageKernel *kernel;
  LLVMValueRef call;
  const Callee *callee;
  Action action;
  Texel texel;
  LLVMTypeRef image_type;
  LLVMValueRef image, sampler; // numbers; the sampler may be NULL
  LLVMValueRef coordinate, value;
  LLVMValueRef details[2]; // a level, a sample's number or two gradients
  Handles images, samplers;
  LLVMValueRef result;
} ImageUse;

typedef struct Images {
  Unit *unit;
  Handles literals;
  Vec(ImageUse) uses;
} Images;

// numbering.c

// Lists the literals, and the uses with their kernel, call and callee. False if the module has no
// handles.
bool number_handles(Images *images);

// decode.c

// Completes a use from its call, whose handles are numbers already. False if it is none.
bool decode_image_use(Unit *unit, ImageUse *use);

// access.c

// Whether Vulkan can sample the image only with normalised coordinates.
bool needs_normalized_coordinates(LLVMTypeRef image);
// Whether the sampler is bound as normalised, though the kernel's coordinates may not be.
bool divides_by_size(const Handle *image, const Handle *sampler);

// What a read with such a sampler starts from. The vectors are floats, with a lane for each
// dimension and one for the layer of an array.
typedef struct Sampling {
  LLVMValueRef point, size, divided;
  LLVMValueRef mask; // the sampler's, as the kernel's source knows it
} Sampling;

Sampling build_sampling(Unit *unit, const ImageUse *use, const Handle *image,
                        const Handle *sampler);
// Whether the host says that the image has unsigned integers.
LLVMValueRef build_has_unsigned_format(Unit *unit, const ImageUse *use, const Handle *image);
// Returns the result, or NULL if there is none.
LLVMValueRef build_image_access(Unit *unit, const ImageUse *use, const Handle *image,
                                const Handle *sampler);

// filter.c

// Whether the use may be a linear read at coordinates that Sprig divides by the size.
bool may_blur(const Unit *unit, const ImageUse *use, const Handle *image, const Handle *sampler);
// Gives `sampled`, unless the condition holds and the sampler has missed a texel's centre.
LLVMValueRef build_filter_if_blurred(Unit *unit, LLVMValueRef condition, const ImageUse *use,
                                     const Handle *image, const Handle *sampler,
                                     LLVMValueRef sampled);
