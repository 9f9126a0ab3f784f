// Runs a Vulkan device's own arithmetic on hard cases, and compares it with the host's.
#pragma once

#include "runtime/objects.h"

typedef enum { PROBE_FMA, PROBE_DIVIDE_SQRT } Probe;

// Whether every result was correctly rounded, in floating point of 16, 32 or 64 bits.
Error run_probe(SprigDevice *device, Probe probe, unsigned width, bool *passes);
