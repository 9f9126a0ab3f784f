#pragma once

#include "runtime/objects.h"

// Makes SPIR-V for the device from source or IR, or finds it in the cache. The caller does not
// hold the device's lock, and frees the data of `spirv` even after an error.
Error translate_for(SprigDevice *device, const char *name, Bytes input, const char *const *flags,
                    Text *spirv);
