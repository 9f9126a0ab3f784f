#include "analysis/handles.h"

#include <spirv/unified1/spirv.h>

static const char marker[] = "sprig.handle";

bool is_handle_named(LLVMTypeRef type, const char *name) {
  return LLVMGetTypeKind(type) == LLVMTargetExtTypeKind &&
         strcmp(LLVMGetTargetExtTypeName(type), name) == 0;
}

unsigned image_dimensions(LLVMTypeRef image) {
  unsigned dim = image_parameter(image, IMAGE_DIM);
  return dim == SpvDim3D ? 3 : 1 + (dim == SpvDim2D);
}

bool image_has_size(LLVMTypeRef image, ImageSize which, LLVMTypeRef type) {
  if (which == IMAGE_LAYERS)
    return image_parameter(image, IMAGE_IS_ARRAY);
  if (which == IMAGE_DIMENSIONS)
    return image_dimensions(image) == (lanes_of(type) == 4 ? 3 : 2);
  return which < image_dimensions(image);
}

static LLVMTypeRef image_named(const Unit *unit, const char *name) {
  unsigned parameters[IMAGE_PARAMETER_COUNT] = {
      [IMAGE_DIM] = strstr(name, "buffer") ? SpvDimBuffer : (unsigned)(name[strlen("image")] - '1'),
      [IMAGE_IS_DEPTH] = strstr(name, "depth") != NULL,
      [IMAGE_IS_ARRAY] = strstr(name, "array") != NULL,
      [IMAGE_IS_MULTISAMPLED] = strstr(name, "msaa") != NULL,
      [IMAGE_ACCESS] =
          strstr(name, "_rw") ? SpvAccessQualifierReadWrite : strstr(name, "_wo") != NULL,
  };
  LLVMTypeRef sampled = LLVMVoidTypeInContext(unit->llvm);
  return LLVMTargetExtTypeInContext(unit->llvm, "spirv.Image", &sampled, 1, parameters,
                                    IMAGE_PARAMETER_COUNT);
}

LLVMTypeRef opencl_handle_named(const Unit *unit, const char *name) {
  static const char *const plain[][2] = {{"sampler", "spirv.Sampler"},
                                         {"event", "spirv.Event"},
                                         {"clkevent", "spirv.DeviceEvent"},
                                         {"queue", "spirv.Queue"},
                                         {"reserveid", "spirv.ReserveId"}};
  for (size_t i = 0; i < COUNT_OF(plain); i++)
    if (strcmp(name, plain[i][0]) == 0)
      return LLVMTargetExtTypeInContext(unit->llvm, plain[i][1], NULL, 0, NULL, 0);
  bool names_image =
      starts_with(name, "image1d") || starts_with(name, "image2d") || starts_with(name, "image3d");
  return names_image ? image_named(unit, name) : NULL;
}

LLVMTypeRef behind_pointer(LLVMTypeRef handle) {
  return LLVMTargetExtTypeInContext(LLVMGetTypeContext(handle), marker, &handle, 1, NULL, 0);
}

LLVMTypeRef handle_behind(LLVMTypeRef pointee) {
  bool is_marker = is_handle_named(pointee, marker) && LLVMGetTargetExtTypeNumTypeParams(pointee);
  return is_marker ? LLVMGetTargetExtTypeTypeParam(pointee, 0) : NULL;
}
