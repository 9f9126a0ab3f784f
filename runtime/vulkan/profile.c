#include "runtime/vulkan/profile.h"

#include "runtime/vulkan/traits.h"

static void print_queries(Text *out, const Device *device) {
  text_printf(out, "\n# From its queries.\ntarget=vulkan\nvulkan-version=1.%d\n",
              device->properties.apiVersion >= VK_API_VERSION_1_3 ? 3 : 2);
  text_printf(out, "max-push-constants=%u\nsub-group-sizes=%u,%u\n",
              device->properties.limits.maxPushConstantsSize, device->sub_groups.least_size,
              device->sub_groups.greatest_size);
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
    bool is_assumed = !((uint64_t)FEATURES_ON_REQUEST >> feature & 1);
    if (device->has[feature] != is_assumed)
      text_printf(out, "%s=%s\n", is_assumed ? "lacks" : "has", feature_name(feature));
  }
}

static Error print_arithmetic(Text *out, Device *device) {
  static const char *const names[] = {[PROBE_FMA] = "fused-fma",
                                      [PROBE_DIVIDE_SQRT] = "ieee-divide-sqrt"};
  text_printf(out, "\n# From probes, which can only disprove.\n");
  for (Probe probe = 0; probe < COUNT_OF(names); probe++)
    for (unsigned width = 16; width <= 64; width *= 2) {
      bool passes;
      TRY(passes_probe(device, probe, width, &passes));
      text_printf(out, "%s%s=%u\n", passes ? "" : "no-", names[probe], width);
    }
  return NULL;
}

static void print_quirks(Text *out, const Device *device) {
#define QUIRK_NAME(ours, name, api, driver, fault) name,
  static const char *const names[] = {QUIRKS(QUIRK_NAME)};
  text_printf(out, "\n# Only the faults that this driver is known to lack.\n");
  for (Quirk quirk = 0; quirk < QUIRK_COUNT; quirk++)
    if (lacks_quirk(device, quirk))
      text_printf(out, "no-quirk=%s\n", names[quirk]);
}

Error write_vulkan_profile(SprigDevice *base, Text *out) {
  Device *device = vulkan_device(base);
  text_printf(out, "# %s, with %s %s.\n# Written by sprig-run --write-profile.\n",
              device->properties.deviceName, device->v12.driverName, device->v12.driverInfo);
  print_queries(out, device);
  TRY(print_arithmetic(out, device));
  print_quirks(out, device);
  return NULL;
}
