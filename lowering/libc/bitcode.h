// device/libc/, which the build compiles for each size of pointer and embeds.
#pragma once

#include <stddef.h>

typedef struct Bitcode {
  const unsigned char *bytes;
  size_t size;
} Bitcode;

extern const Bitcode libc_bitcode32, libc_bitcode64;
