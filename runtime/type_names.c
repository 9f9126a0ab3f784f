#include "runtime/type_names.h"

static const struct {
  const char *name;
  SprigNumberKind kind;
  size_t size;
} NUMBERS[] = {
    {"char", SPRIG_NUMBER_SIGNED, 1},  {"uchar", SPRIG_NUMBER_UNSIGNED, 1},
    {"short", SPRIG_NUMBER_SIGNED, 2}, {"ushort", SPRIG_NUMBER_UNSIGNED, 2},
    {"int", SPRIG_NUMBER_SIGNED, 4},   {"uint", SPRIG_NUMBER_UNSIGNED, 4},
    {"long", SPRIG_NUMBER_SIGNED, 8},  {"ulong", SPRIG_NUMBER_UNSIGNED, 8},
    {"i8", SPRIG_NUMBER_INTEGER, 1},   {"i16", SPRIG_NUMBER_INTEGER, 2},
    {"i32", SPRIG_NUMBER_INTEGER, 4},  {"i64", SPRIG_NUMBER_INTEGER, 8},
    {"half", SPRIG_NUMBER_FLOAT, 2},   {"float", SPRIG_NUMBER_FLOAT, 4},
    {"double", SPRIG_NUMBER_FLOAT, 8},
};

// A vector is "<4 x float>", or "float __attribute__((ext_vector_type(4)))".
void take_type_name(SprigParameter *parameter, const char *name) {
  size_t whole = strcspn(name, ",");
  if (memchr(name, '*', whole) != memrchr(name, '*', whole)) // it points to pointers
    return;
  if (*name == '<')
    name += strspn(name, "<0123456789 x");
  size_t length = strcspn(name, ", *>");
  for (size_t i = 0; i < COUNT_OF(NUMBERS); i++)
    if (strlen(NUMBERS[i].name) == length && strncmp(NUMBERS[i].name, name, length) == 0) {
      parameter->number = NUMBERS[i].kind;
      parameter->number_size = NUMBERS[i].size;
    }
}
