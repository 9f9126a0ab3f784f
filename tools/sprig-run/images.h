// Images and samplers as the command line describes them. Both functions overwrite the separators.
#pragma once

#include "tools/sprig-run/support.h"

// SHAPE:SIZE:ORDER:TYPE. The launch library judges the names.
SprigImageFormat parse_image(char *text);

// COORDINATES:ADDRESSING:FILTER.
uint32_t parse_sampler(char *text);
