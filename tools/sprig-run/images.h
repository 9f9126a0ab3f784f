// Images and samplers as the command line describes them. Both functions overwrite the separators.
#pragma once

#include "runtime/images.h"

// SHAPE:SIZE:ORDER:TYPE, for texels that take `bytes` in all.
ImageLayout parse_image(char *text, size_t bytes);

// COORDINATES:ADDRESSING:FILTER.
uint32_t parse_sampler(char *text);
