#include "runtime/profile.h"

#include "runtime/vulkan_traits.h"

#include <stdio.h>

static void print_queries(FILE *out, const Device *device) {
  fprintf(out, "\n# From its queries.\ntarget=vulkan\nvulkan-version=1.%d\n",
          device->properties.apiVersion >= VK_API_VERSION_1_3 ? 3 : 2);
  fprintf(out, "max-push-constants=%u\nsub-group-sizes=%u,%u\n",
          device->properties.limits.maxPushConstantsSize, device->sub_groups.least_size,
          device->sub_groups.greatest_size);
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
    bool is_assumed = !((uint64_t)FEATURES_ON_REQUEST >> feature & 1);
    if (device->has[feature] != is_assumed)
      fprintf(out, "%s=%s\n", is_assumed ? "lacks" : "has", feature_name(feature));
  }
}

static void print_arithmetic(FILE *out, const Device *device) {
  fputs("\n# From probes, which can only disprove.\n", out);
  for (unsigned width = 16; width <= 64; width *= 2)
    fprintf(out, "%sfused-fma=%u\n", fuses_fma(device, width) ? "" : "no-", width);
  for (unsigned width = 16; width <= 64; width *= 2)
    fprintf(out, "%sieee-divide-sqrt=%u\n", divides_as_ieee(device, width) ? "" : "no-", width);
}

static void print_quirks(FILE *out, const Device *device) {
#define QUIRK_NAME(ours, name, api, driver, fault) name,
  static const char *const names[] = {QUIRKS(QUIRK_NAME)};
  fputs("\n# Only the faults that this driver is known to lack.\n", out);
  for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++)
    if (lacks_quirk(device, quirk))
      fprintf(out, "no-quirk=%s\n", names[quirk]);
}

Bytes profile_of_device(const Settings *settings) {
  Device device = describe_device(settings);
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  if (!out)
    fail("out of memory");
  fprintf(out, "# %s, with %s %s.\n# Written by sprig-run --write-profile.\n",
          device.properties.deviceName, device.v12.driverName, device.v12.driverInfo);
  print_queries(out, &device);
  print_arithmetic(out, &device);
  print_quirks(out, &device);
  if (fclose(out))
    fail("out of memory");
  close_device(&device);
  return (Bytes){(unsigned char *)text, size};
}
