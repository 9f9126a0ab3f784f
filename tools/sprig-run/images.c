#include "tools/sprig-run/images.h"

#include "tools/sprig-run/values.h"

#include <string.h>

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

static void parse_size(const ImageShape *shape, char *text, size_t size[3]) {
  unsigned count = shape->dimensions + shape->is_array, d = 0;
  for (; text && d < count; d++)
    size[d] = parse_count(strsep(&text, ","), UINT32_MAX);
  if (text || d < count)
    fail("the size of a %s image is %u numbers", shape->name, count);
}

ImageLayout parse_image(char *text, size_t bytes) {
  const ImageShape *shape = &IMAGE_SHAPES[TAKE_ROW(&text, "image shape", IMAGE_SHAPES)];
  size_t size[3] = {1, 1, 1};
  parse_size(shape, strsep(&text, ":"), size);
  const ChannelOrder *order = &CHANNEL_ORDERS[TAKE_ROW(&text, "channel order", CHANNEL_ORDERS)];
  const ChannelType *type = &CHANNEL_TYPES[TAKE_ROW(&text, "channel type", CHANNEL_TYPES)];
  if (text)
    fail("there is no such image format; see --help");
  return image_layout(shape, size, order, type, bytes);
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
