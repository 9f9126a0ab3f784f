// The initial contents of a root, as bytes.
#pragma once

#include "lowering/vulkan/pointers/pointers.h"

// The address of `root`, times `sign`, is to be added to an integer in the contents.
typedef struct Relocation {
  uint64_t at, size;
  Root *root;
  int64_t sign;
} Relocation;

typedef struct Contents {
  uint8_t *bytes; // NULL if all are zero
  Vec(Relocation) relocations;
} Contents;

enum { CONTENTS_PADDING = 32 }; // zeros after the end, for the last element

// Reads a global's initialiser. The roots whose addresses it holds escape.
void read_contents(Pointers *pointers, Root *root);
// Once roots are laid out: fills in the addresses, and moves the bytes to the pool, if any.
void finish_contents(Pointers *pointers, Root *root);
