// The names are OpenCL's, in lower case.
#include "runtime/images.h"

#include <string.h>

const ImageShape IMAGE_SHAPES[] = {
    {"1d", 1, false, CL_MEM_OBJECT_IMAGE1D, VK_IMAGE_VIEW_TYPE_1D},
    {"1d_buffer", 1, false, CL_MEM_OBJECT_IMAGE1D_BUFFER, VK_IMAGE_VIEW_TYPE_1D},
    {"1d_array", 1, true, CL_MEM_OBJECT_IMAGE1D_ARRAY, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
    {"2d", 2, false, CL_MEM_OBJECT_IMAGE2D, VK_IMAGE_VIEW_TYPE_2D},
    {"2d_array", 2, true, CL_MEM_OBJECT_IMAGE2D_ARRAY, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
    {"3d", 3, false, CL_MEM_OBJECT_IMAGE3D, VK_IMAGE_VIEW_TYPE_3D},
};

const ChannelOrder CHANNEL_ORDERS[] = {
    {"r", CL_R, 1}, {"rg", CL_RG, 2}, {"rgba", CL_RGBA, 4}, {"depth", CL_DEPTH, 1}};

#define FORMATS(bits, kind, depth)                                                                 \
  (bits) / 8, {                                                                                    \
    VK_FORMAT_R##bits##_##kind, VK_FORMAT_R##bits##G##bits##_##kind,                               \
        VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind, VK_FORMAT_##depth                   \
  }

const ChannelType CHANNEL_TYPES[] = {
    {"snorm_int8", CL_SNORM_INT8, FORMATS(8, SNORM, UNDEFINED)},
    {"snorm_int16", CL_SNORM_INT16, FORMATS(16, SNORM, UNDEFINED)},
    {"unorm_int8", CL_UNORM_INT8, FORMATS(8, UNORM, UNDEFINED)},
    {"unorm_int16", CL_UNORM_INT16, FORMATS(16, UNORM, D16_UNORM)},
    {"signed_int8", CL_SIGNED_INT8, FORMATS(8, SINT, UNDEFINED)},
    {"signed_int16", CL_SIGNED_INT16, FORMATS(16, SINT, UNDEFINED)},
    {"signed_int32", CL_SIGNED_INT32, FORMATS(32, SINT, UNDEFINED)},
    {"unsigned_int8", CL_UNSIGNED_INT8, FORMATS(8, UINT, UNDEFINED)},
    {"unsigned_int16", CL_UNSIGNED_INT16, FORMATS(16, UINT, UNDEFINED)},
    {"unsigned_int32", CL_UNSIGNED_INT32, FORMATS(32, UINT, UNDEFINED)},
    {"half_float", CL_HALF_FLOAT, FORMATS(16, SFLOAT, UNDEFINED)},
    {"float", CL_FLOAT, FORMATS(32, SFLOAT, D32_SFLOAT)},
};

ImageLayout image_layout(const ImageShape *shape, const size_t size[3], const ChannelOrder *order,
                         const ChannelType *type, size_t bytes) {
  VkFormat vulkan = type->vulkan[order - CHANNEL_ORDERS];
  if (!vulkan)
    fail("there is no such image format; see --help");
  size_t needed = order->channels * type->size;
  bool overflows = false;
  for (int d = 0; d < 3; d++)
    overflows |= __builtin_mul_overflow(needed, size[d], &needed);
  if (overflows || needed != bytes)
    fail("the buffer's %zu bytes are not the texels of that image", bytes);
  return (ImageLayout){shape,  {size[0], size[1], size[2]},
                       bytes,  {order->opencl, type->opencl},
                       vulkan, .has_integers = strstr(type->name, "signed")};
}
