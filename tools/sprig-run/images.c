#include "tools/sprig-run/images.h"

#include "tools/sprig-run/values.h"

#include <string.h>

static char *take_name(char **text) { return *text ? strsep(text, ":") : ""; }

// Takes the next field, and gives its position among the names.
static size_t take_choice(char **text, const char *what, const char *const *names, size_t count) {
  const char *name = take_name(text);
  for (size_t i = 0; i < count; i++)
    if (strcmp(names[i], name) == 0)
      return i;
  fail("unknown %s '%s'; see --help", what, name);
}

#define TAKE_CHOICE(text, what, names) take_choice(text, what, names, COUNT_OF(names))

SprigImageFormat parse_image(char *text) {
  SprigImageFormat format = {.shape = take_name(&text)};
  char *sizes = strsep(&text, ":");
  for (size_t d = 0; sizes && d < COUNT_OF(format.size); d++)
    format.size[d] = parse_count(strsep(&sizes, ","), UINT32_MAX);
  format.order = take_name(&text);
  format.channel = take_name(&text);
  if (sizes || text)
    fail("there is no such image format; see --help");
  return format;
}

uint32_t parse_sampler(char *text) {
  static const char *const COORDINATES[] = {"unnormalized", "normalized"};
  static const char *const ADDRESSING[] = {"none", "clamp_to_edge", "clamp", "repeat",
                                           "mirrored_repeat"};
  static const char *const FILTERS[] = {"nearest", "linear"};
  size_t normalized = TAKE_CHOICE(&text, "kind of coordinates", COORDINATES);
  size_t addressing = TAKE_CHOICE(&text, "addressing mode", ADDRESSING);
  size_t linear = TAKE_CHOICE(&text, "filter", FILTERS);
  if (text || (!normalized && strstr(ADDRESSING[addressing], "repeat")))
    fail("there is no such sampler; one that repeats must be normalized");
  return (uint32_t)(normalized | addressing << 1) |
         (linear ? SPRIG_SAMPLER_LINEAR : SPRIG_SAMPLER_NEAREST);
}
