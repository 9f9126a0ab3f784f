#include "runtime/vulkan_traits.h"

#include "runtime/probes.h"
#include "spirv/shortcuts.h"

#include <stdio.h>
#include <string.h>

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
    return is_mended || quirk == QUIRK_DEEP_NESTING || quirk == QUIRK_ZERO_IN_QUOTIENT;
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

bool fuses_fma(const Device *device, unsigned width) {
  return can_probe(device, width) && passes_probe(device->properties.deviceName, PROBE_FMA, width);
}

// The probe's operands come from memory, so it would not see what a driver does to a constant.
bool divides_as_ieee(const Device *device, unsigned width) {
  return lacks_quirk(device, QUIRK_ZERO_IN_QUOTIENT) && can_probe(device, width) &&
         passes_probe(device->properties.deviceName, PROBE_DIVIDE_SQRT, width);
}

static bool look_into(const Device *device, Shortcut shortcut) {
  switch (shortcut) {
  case SHORTCUT_FUSED32:
  case SHORTCUT_FUSED64:
    return fuses_fma(device, shortcut == SHORTCUT_FUSED32 ? 32 : 64);
  case SHORTCUT_IEEE32:
  case SHORTCUT_IEEE64:
    return divides_as_ieee(device, shortcut == SHORTCUT_IEEE32 ? 32 : 64);
  case SHORTCUT_LOOP_RESULTS:
    return lacks_quirk(device, QUIRK_LOOP_RESULTS);
  case SHORTCUT_IDLE_WORK_ITEMS:
    return lacks_quirk(device, QUIRK_IDLE_WORK_ITEMS);
  case SHORTCUT_COUNT:
    break;
  }
  return false;
}

bool allows_shortcut(Device *device, const char *name) {
  for (Shortcut shortcut = 0; shortcut < SHORTCUT_COUNT; shortcut++) {
    if (strcmp(shortcut_name(shortcut), name) != 0)
      continue;
    if (!(device->known_shortcuts >> shortcut & 1))
      device->shortcuts |= (unsigned)look_into(device, shortcut) << shortcut;
    device->known_shortcuts |= 1U << shortcut;
    return device->shortcuts >> shortcut & 1;
  }
  return false;
}
