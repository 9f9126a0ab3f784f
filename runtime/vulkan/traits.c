#include "runtime/vulkan/traits.h"

#include "runtime/vulkan/probes.h"
#include "spirv/shortcuts.h"

#include <stdio.h>

static bool is_mesa_from(const Device *device, int major, int minor) {
  char start[VK_MAX_DRIVER_INFO_SIZE];
  snprintf(start, sizeof start, "Mesa %d.%d", major, minor);
  const char *info = device->v12.driverInfo;
  return strncmp(info, "Mesa ", strlen("Mesa ")) == 0 && strverscmp(info, start) >= 0;
}

// These faults come from how lavapipe turns a shader into vector code for a CPU, which no driver
// for a GPU shares. A layered driver may have lavapipe beneath it.
bool lacks_quirk(const Device *device, Quirk quirk) {
  bool is_mended = quirk == QUIRK_IDLE_WORK_ITEMS || quirk == QUIRK_LOOP_RESULTS;
  switch (device->v12.driverID) {
  case VK_DRIVER_ID_MESA_LLVMPIPE:
    return is_mended && is_mesa_from(device, 26, 2);
  case VK_DRIVER_ID_MESA_RADV:
  case VK_DRIVER_ID_AMD_OPEN_SOURCE:
  case VK_DRIVER_ID_AMD_PROPRIETARY:
  case VK_DRIVER_ID_NVIDIA_PROPRIETARY:
  case VK_DRIVER_ID_INTEL_OPEN_SOURCE_MESA:
  case VK_DRIVER_ID_INTEL_PROPRIETARY_WINDOWS:
    return is_mended || quirk == QUIRK_IDLE_LOADS || quirk == QUIRK_DEEP_NESTING ||
           quirk == QUIRK_ZERO_IN_QUOTIENT || quirk == QUIRK_FINE_WEIGHTS;
  default:
    return false;
  }
}

// A probe's module needs the type, and the execution modes for every type that it has.
static bool can_probe(const Device *device, unsigned width) {
  static const Feature needs[][3] = {
      {FEATURE_FLOAT16, FEATURE_NEAREST16, FEATURE_SPECIAL_FLOATS16},
      {FEATURE_NEAREST32, FEATURE_NEAREST32, FEATURE_SPECIAL_FLOATS32},
      {FEATURE_FLOAT64, FEATURE_NEAREST64, FEATURE_SPECIAL_FLOATS64}};
  bool can = true;
  for (size_t i = 0; i < COUNT_OF(*needs); i++)
    can &= device->has[needs[width / 32][i]] && device->has[needs[1][i]];
  return can;
}

static Error run_or_recall(Device *device, Probe probe, unsigned width, bool *passes) {
  Text key = {0}, value = {0};
  text_printf(&key, "probe %d of %u bits", probe, width);
  Error error = NULL;
  if (cache_get(&device->base.cache, &key, &value) && value.size == 1)
    *passes = *value.data;
  else if (!(error = run_probe(&device->base, probe, width, passes)))
    cache_put(&device->base.cache, &key, (Bytes){passes, 1});
  free(key.data);
  free(value.data);
  return error;
}

Error passes_probe(Device *device, Probe probe, unsigned width, bool *passes) {
  // The operands come from memory, so the probe would not see what a driver does to a constant.
  bool is_blind = probe == PROBE_DIVIDE_SQRT && !lacks_quirk(device, QUIRK_ZERO_IN_QUOTIENT);
  unsigned bit = 1U << (3 * probe + width / 32);
  if (!(device->known_probes & bit) && !is_blind && can_probe(device, width)) {
    TRY(run_or_recall(device, probe, width, passes));
    device->known_probes |= bit;
    device->passed_probes |= *passes ? bit : 0;
  }
  *passes = device->passed_probes & bit;
  return NULL;
}

Error allows_shortcut(Device *device, const char *name, bool *allows) {
  Shortcut shortcut = 0;
  while (shortcut < SHORTCUT_COUNT && strcmp(shortcut_name(shortcut), name) != 0)
    shortcut++;
  *allows = false;
  switch (shortcut) {
  case SHORTCUT_FUSED32:
  case SHORTCUT_FUSED64:
    return passes_probe(device, PROBE_FMA, shortcut == SHORTCUT_FUSED32 ? 32 : 64, allows);
  case SHORTCUT_IEEE32:
  case SHORTCUT_IEEE64:
    return passes_probe(device, PROBE_DIVIDE_SQRT, shortcut == SHORTCUT_IEEE32 ? 32 : 64, allows);
  case SHORTCUT_LOOP_RESULTS:
    *allows = lacks_quirk(device, QUIRK_LOOP_RESULTS);
    break;
  case SHORTCUT_IDLE_WORK_ITEMS:
    *allows = lacks_quirk(device, QUIRK_IDLE_WORK_ITEMS);
    break;
  case SHORTCUT_COUNT:
    break;
  }
  return NULL;
}
