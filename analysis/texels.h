// The cases in which a shader must know an image's format to read or write it.
#pragma once

#include "analysis/handles.h"

// In OpenCL's SPIR-V the format says whether an image's integers are signed. An instruction can say
// so only from SPIR-V 1.4, which many drivers lack, so Sprig gives the texel one of these names.
#define SIGNED_TEXEL_NAME "sprig.signed_texel"
#define UNSIGNED_TEXEL_NAME "sprig.unsigned_texel"

// Where nothing says, the reader calls OpenCL C's signed functions and marks the module.
#define SIGNLESS_TEXELS "sprig.signless_texels" // named metadata

// Whether a signed read or write may be of an unsigned image.
static inline bool has_signless_texels(const Unit *unit) {
  return LLVMGetNamedMetadataNumOperands(unit->module, SIGNLESS_TEXELS);
}

// Some devices have no texel buffers of BGRA, and their host binds such an image as RGBA.
static inline bool may_swap_red_and_blue(const Unit *unit, LLVMTypeRef type) {
  return unit->options->bgra_buffers_as_rgba && is_image(type) &&
         LLVMGetTargetExtTypeNumIntParams(type) == IMAGE_PARAMETER_COUNT &&
         image_parameter(type, IMAGE_DIM) == SpvDimBuffer;
}
