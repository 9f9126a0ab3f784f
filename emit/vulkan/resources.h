// A resource's fields as values. The reflection instructions and the JSON read the same ones.
#pragma once

#include "unit/unit.h"

typedef struct FieldValue {
  const char *name; // in the JSON
  const uint32_t *numbers;
  unsigned count;
  bool is_list;
  const char *text; // instead of numbers
} FieldValue;

FieldValue field_value(Unit *unit, const Resource *resource, ResourceField field);

static inline const char *entry_name(const Unit *unit, const KernelInterface *kernel) {
  return unit->options->entry_name ? unit->options->entry_name : kernel->name;
}
