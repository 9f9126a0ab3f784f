// How each kind of resource is reported. The SPIR-V reflection and the JSON read the same row.
#pragma once

#include "utils/interface.h"

typedef struct ResourceFormat {
  const char *name; // in the JSON
  // A letter for each field, in the order of the reflection instruction's operands:
  //   o ordinal    s set    b binding    f offset    z size    e element size
  //   i one specialization id    I three of them    d data, in hexadecimal
  //   m a sampler's mask    n an id for printf    t its text    a its arguments' sizes
  //   N a name    r a required size    p sub-group operations
  const char *fields;
} ResourceFormat;

const ResourceFormat *resource_format(ResourceKind kind);

typedef struct ResourceField {
  const char *name;
  const uint32_t *numbers;
  unsigned count;
  bool is_list;
  const char *text; // instead of numbers
} ResourceField;

ResourceField resource_field(Arena *arena, const Resource *resource, char letter);
