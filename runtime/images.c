// The names are OpenCL's, in lower case.
#include "runtime/images.h"

#include "runtime/values.h"

#include <string.h>

static const ImageShape SHAPES[] = {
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
} ORDERS[] = {{"r", CL_R, 1}, {"rg", CL_RG, 2}, {"rgba", CL_RGBA, 4}, {"depth", CL_DEPTH, 1}};

#define FORMATS(bits, kind, depth)                                                                 \
  (bits) / 8, {                                                                                    \
    VK_FORMAT_R##bits##_##kind, VK_FORMAT_R##bits##G##bits##_##kind,                               \
        VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind, VK_FORMAT_##depth                   \
  }

static const struct {
  const char *name;
  cl_channel_type opencl;
  size_t size;
  VkFormat vulkan[COUNT_OF(ORDERS)];
} TYPES[] = {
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

// Takes the next field, and gives the position of the row that starts with that name.
static size_t take_row(char **text, const char *what, const void *rows, size_t count, size_t size) {
  const char *name = *text ? strsep(text, ":") : "";
  for (size_t i = 0; i < count; i++)
    if (strcmp(*(const char *const *)((const char *)rows + (i * size)), name) == 0)
      return i;
  fail("unknown %s '%s'; see --help", what, name);
}

#define TAKE_ROW(text, what, rows)                                                                 \
  take_row(text, what, (const void *)(rows), COUNT_OF(rows), sizeof *(rows))

// Returns the number of texels, or 0 when there are more than `limit`.
static size_t parse_size(ImageLayout *layout, char *text, size_t limit) {
  unsigned count = layout->shape->dimensions + layout->shape->is_array, d = 0;
  size_t texels = 1;
  for (; text && d < count; d++) {
    layout->size[d] = parse_count(strsep(&text, ","), UINT32_MAX);
    texels = texels && layout->size[d] <= limit / texels ? texels * layout->size[d] : 0;
  }
  if (text || d < count)
    fail("the size of a %s image is %u numbers", layout->shape->name, count);
  return texels;
}

ImageLayout parse_image(char *text, size_t bytes) {
  ImageLayout layout = {&SHAPES[TAKE_ROW(&text, "image shape", SHAPES)], {1, 1, 1}, .bytes = bytes};
  size_t texels = parse_size(&layout, strsep(&text, ":"), bytes);
  size_t order = TAKE_ROW(&text, "channel order", ORDERS);
  size_t type = TAKE_ROW(&text, "channel type", TYPES);
  layout.opencl = (cl_image_format){ORDERS[order].opencl, TYPES[type].opencl};
  layout.vulkan = TYPES[type].vulkan[order];
  layout.has_integers = strstr(TYPES[type].name, "signed");
  if (text || !layout.vulkan)
    fail("there is no such image format; see --help");
  if (texels * ORDERS[order].channels * TYPES[type].size != bytes)
    fail("the buffer's %zu bytes are not the texels of that image", bytes);
  return layout;
}

uint32_t parse_sampler(char *text) {
  static const char *const COORDINATES[] = {"unnormalized", "normalized"};
  static const char *const ADDRESSING[] = {"none", "clamp_to_edge", "clamp", "repeat",
                                           "mirrored_repeat"};
  static const char *const FILTERS[] = {"nearest", "linear"};
  size_t normalized = TAKE_ROW(&text, "kind of coordinates", COORDINATES);
  size_t addressing = TAKE_ROW(&text, "addressing mode", ADDRESSING);
  size_t linear = TAKE_ROW(&text, "filter", FILTERS);
  if (text || (!normalized && strstr(ADDRESSING[addressing], "repeat")))
    fail("there is no such sampler; one that repeats must be normalized");
  return (uint32_t)(normalized | addressing << 1) | (linear ? SAMPLER_LINEAR : SAMPLER_NEAREST);
}
