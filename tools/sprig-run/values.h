// Typed numbers as text: what the command line gives and what --print shows.
#pragma once

#include "tools/sprig-run/support.h"

#include <stdint.h>

typedef enum { NOTATION_SIGNED, NOTATION_UNSIGNED, NOTATION_HEX, NOTATION_FLOAT } Notation;

typedef struct {
  const char *name;
  Notation notation;
  size_t size;
} ElementType;

const ElementType *element_type(const char *name);

// A whole number from 0 to `limit`.
uint64_t parse_count(const char *text, uint64_t limit);

// Numbers separated by commas. Overwrites the commas.
Bytes parse_values(const ElementType *type, char *text);

Bytes zero_values(const ElementType *type, size_t count);

// 0, 1, 2 and so on.
Bytes iota_values(const ElementType *type, size_t count);

// Each element after a space. A float is printed with enough digits to read it back exactly.
void print_values(const ElementType *type, Bytes bytes);
