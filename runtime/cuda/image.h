// What sprig-cc embeds in an object file where nvcc would put machine code.
#pragma once

#include <stdint.h>

#define IMAGE_MAGIC "SprigIR1"

// Then come the texts, and then the LLVM bitcode. The first text is the name of the source, and the
// others are flags for `sprig`. Each ends with a null character.
typedef struct ImageHeader {
  char magic[8];
  uint32_t text_count, bitcode_size;
} ImageHeader;
