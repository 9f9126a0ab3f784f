#include "emit/vulkan/resources.h"

static const char *hexadecimal(Arena *arena, const uint8_t *bytes, size_t size) {
  static const char digits[] = "0123456789abcdef";
  char *text = arena_alloc(arena, 2 * size + 1);
  for (size_t i = 0; i < size; i++) {
    text[2 * i] = digits[bytes[i] >> 4];
    text[2 * i + 1] = digits[bytes[i] & 15];
  }
  return text;
}

FieldValue field_value(Unit *unit, const Resource *resource, ResourceField field) {
  switch (field) {
  case FIELD_SET: {
    uint32_t set = set_number(&unit->records.interface, resource->descriptor.set);
    return (FieldValue){"set", arena_copy(&unit->scratch, &set, sizeof set), .count = 1};
  }
  case FIELD_ORDINAL:
    return (FieldValue){"ordinal", &resource->ordinal, .count = 1};
  case FIELD_BINDING:
    return (FieldValue){"binding", &resource->descriptor.binding, .count = 1};
  case FIELD_OFFSET:
    return (FieldValue){"offset", &resource->offset, .count = 1};
  case FIELD_SIZE:
    return (FieldValue){"size", &resource->size, .count = 1};
  case FIELD_ELEMENT_SIZE:
    return (FieldValue){"element_size", &resource->size, .count = 1};
  case FIELD_REQUIRED_SIZE:
    return (FieldValue){"required_size", &resource->size, .count = 1};
  case FIELD_SPEC_ID:
    return (FieldValue){"spec_id", resource->spec_ids, .count = 1};
  case FIELD_MASK:
    return (FieldValue){"mask", &resource->number, .count = 1};
  case FIELD_PRINTF_ID:
    return (FieldValue){"id", &resource->number, .count = 1};
  case FIELD_OPERATIONS:
    return (FieldValue){"operations", &resource->number, .count = 1};
  case FIELD_SPEC_IDS:
    return (FieldValue){"spec_ids", resource->spec_ids, .count = DIMENSIONS, .is_list = true};
  case FIELD_SIZES:
    return (FieldValue){"sizes", resource->sizes.items, resource->sizes.count, .is_list = true};
  case FIELD_DATA:
    return (FieldValue){"data",
                        .text = hexadecimal(&unit->scratch, resource->data, resource->size)};
  default:
    return (FieldValue){field == FIELD_NAME ? "name" : "text", .text = resource->text};
  }
}
