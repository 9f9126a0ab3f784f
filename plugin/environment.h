// The environment that a module claims, by the name that spirv-val gives it.
#pragma once

#include <stddef.h>
#include <stdint.h>

const char *environment_of(const uint32_t *words, size_t count);
