// The names are OpenCL's, in lower case.
#include "runtime/images.h"

static const ImageShape IMAGE_SHAPES[] = {
    {"1d", 1, false, CL_MEM_OBJECT_IMAGE1D, VK_IMAGE_VIEW_TYPE_1D},
    {"1d_buffer", 1, false, CL_MEM_OBJECT_IMAGE1D_BUFFER, VK_IMAGE_VIEW_TYPE_1D},
    {"1d_array", 1, true, CL_MEM_OBJECT_IMAGE1D_ARRAY, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
    {"2d", 2, false, CL_MEM_OBJECT_IMAGE2D, VK_IMAGE_VIEW_TYPE_2D},
    {"2d_array", 2, true, CL_MEM_OBJECT_IMAGE2D_ARRAY, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
    {"3d", 3, false, CL_MEM_OBJECT_IMAGE3D, VK_IMAGE_VIEW_TYPE_3D},
};

static const struct {
  const char *name;
  cl_channel_order opencl;
  size_t channels;
} CHANNEL_ORDERS[] = {
    {"r", CL_R, 1}, {"rg", CL_RG, 2}, {"rgba", CL_RGBA, 4}, {"depth", CL_DEPTH, 1}};

#define FORMATS(bits, kind, depth)                                                                 \
  (bits) / 8, {                                                                                    \
    VK_FORMAT_R##bits##_##kind, VK_FORMAT_R##bits##G##bits##_##kind,                               \
        VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind, VK_FORMAT_##depth                   \
  }

static const struct {
  const char *name;
  cl_channel_type opencl;
  size_t size;
  VkFormat vulkan[COUNT_OF(CHANNEL_ORDERS)];
} CHANNEL_TYPES[] = {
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

// Each row starts with its name.
static Error find_row(const char *what, const char *name, const void *rows, size_t count,
                      size_t size, size_t *index) {
  for (*index = 0; name && *index < count; ++*index)
    if (strcmp(*(const char *const *)((const char *)rows + (*index * size)), name) == 0)
      return NULL;
  return INVALID("unknown %s '%s'", what, name ? name : "");
}

#define FIND_ROW(what, name, rows, index)                                                          \
  find_row(what, name, (const void *)(rows), COUNT_OF(rows), sizeof *(rows), index)

static Error measure(ImageLayout *layout, const size_t size[DIMENSIONS]) {
  unsigned count = layout->shape->dimensions + layout->shape->is_array;
  for (unsigned d = 0; d < DIMENSIONS; d++) {
    if ((d < count) != (size[d] != 0))
      return INVALID("the size of a %s image is %u numbers", layout->shape->name, count);
    layout->size[d] = d < count ? size[d] : 1;
    if (size[d] > UINT32_MAX ||
        __builtin_mul_overflow(layout->bytes, layout->size[d], &layout->bytes))
      return UNSUPPORTED("the image is too large for the device");
  }
  return NULL;
}

Error find_image_layout(const SprigImageFormat *format, ImageLayout *layout) {
  size_t shape, order, type;
  TRY(FIND_ROW("image shape", format->shape, IMAGE_SHAPES, &shape));
  TRY(FIND_ROW("channel order", format->order, CHANNEL_ORDERS, &order));
  TRY(FIND_ROW("channel type", format->channel, CHANNEL_TYPES, &type));
  *layout = (ImageLayout){.shape = &IMAGE_SHAPES[shape],
                          .bytes = CHANNEL_ORDERS[order].channels * CHANNEL_TYPES[type].size,
                          .opencl = {CHANNEL_ORDERS[order].opencl, CHANNEL_TYPES[type].opencl},
                          .vulkan = CHANNEL_TYPES[type].vulkan[order],
                          .has_integers = strstr(format->channel, "signed")};
  return layout->vulkan ? measure(layout, format->size) : INVALID("there is no such image format");
}

const SprigError *sprig_image_size(const SprigImageFormat *format, size_t *bytes) {
  ImageLayout layout;
  TRY(find_image_layout(format, &layout));
  *bytes = layout.bytes;
  return NULL;
}
