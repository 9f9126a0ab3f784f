// A module has the GLSL450 memory model, unless cooperative matrices ask for Vulkan's. That one has
// no Coherent variables. Instead each access to shared memory is non-private, and each release and
// acquire makes such accesses available and visible (Vulkan, "Memory Model").
#pragma once

#include "emit/emitter.h"

static inline bool has_vulkan_model(const Emitter *e) {
  return e->module.features >> FEATURE_MEMORY_MODEL & 1;
}

// What GLSL450 calls Device is QueueFamily, which needs no further feature.
static inline SpvScope scope_in_model(const Emitter *e, SpvScope scope) {
  return scope == SpvScopeDevice && has_vulkan_model(e) ? SpvScopeQueueFamily : scope;
}

static inline uint32_t semantics_in_model(const Emitter *e, uint32_t semantics) {
  if (!has_vulkan_model(e))
    return semantics;
  if (semantics & (SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask))
    semantics |= SpvMemorySemanticsMakeAvailableMask;
  if (semantics & (SpvMemorySemanticsAcquireMask | SpvMemorySemanticsAcquireReleaseMask))
    semantics |= SpvMemorySemanticsMakeVisibleMask;
  return semantics;
}
