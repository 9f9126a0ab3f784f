#include "tools/sprig/spec_constants.h"

#include "tools/sprig/diagnostics.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

bool is_spec_value(const char *text) {
  size_t digits = strspn(text, "0123456789");
  return digits && text[digits] == ':';
}

static bool parse_integer(const char *text, int base, unsigned width, uint64_t *bits) {
  char *end;
  errno = 0;
  bool is_negative = *text == '-';
  *bits = is_negative ? (uint64_t)strtoll(text, &end, base) : strtoull(text, &end, base);
  uint64_t excess = width == 64 ? 0 : is_negative ? ~*bits >> (width - 1) : *bits >> width;
  return *text && !*end && !errno && (!excess || !*bits);
}

// LLVM rounds the number to the width.
static bool parse_float(const char *text, unsigned width, uint64_t *bits) {
  char *end;
  double number = width == 32 ? strtof(text, &end) : strtod(text, &end);
  LLVMContextRef context = LLVMContextCreate();
  LLVMTypeRef type = width == 16   ? LLVMHalfTypeInContext(context)
                     : width == 32 ? LLVMFloatTypeInContext(context)
                                   : LLVMDoubleTypeInContext(context);
  *bits = LLVMConstIntGetZExtValue(
      LLVMConstBitCast(LLVMConstReal(type, number), LLVMIntTypeInContext(context, width)));
  LLVMContextDispose(context);
  return *text && !*end;
}

// Hexadecimal digits are the bits, of a float too. Any byte but zero is a true i1.
static bool parse_value(char *item, SpecConstant *value) {
  static const char *const types[] = {"i1", "i8", "i16", "i32", "i64", "f16", "f32", "f64"};
  const char *id = strsep(&item, ":"), *type = strsep(&item, ":");
  uint64_t number;
  bool is_known = false;
  for (size_t i = 0; item && i < COUNT_OF(types); i++)
    is_known |= strcmp(type, types[i]) == 0;
  if (!is_known || *id == '-' || !parse_integer(id, 10, 32, &number))
    return false;
  *value = (SpecConstant){(uint32_t)number, ((uint32_t)strtoul(type + 1, NULL, 10) + 7) / 8,
                          .type = type};
  if (strncasecmp(item, "0x", 2) == 0)
    return parse_integer(item, 16, 8 * value->size, &value->bits);
  return *type == 'f' ? parse_float(item, 8 * value->size, &value->bits)
                      : parse_integer(item, 10, 8 * value->size, &value->bits);
}

void add_spec_values(Command *command, const Flag *flag, const char *list) {
  (void)flag;
  for (char *rest = arena_printf(&command->arena, "%s", list); rest;) {
    const char *item = strsep(&rest, " ");
    SpecConstant value;
    if (!*item)
      continue;
    if (!parse_value(arena_printf(&command->arena, "%s", item), &value))
      fail("--spec-const takes ID:TYPE:VALUE, such as 1:i32:5 or 2:f32:0.5, not '%s'", item);
    vec_push(&command->arena, &command->spirv->values, value);
  }
}

// PoCL and clvk parse these lines.
static void print_constants(SpecConstants constants) {
  printf("Number of scalar specialization constants in the module = %u\n", constants.count);
  vec_each(constant, &constants)
    printf("Spec const id = %u, size in bytes = %u, type = %s\n", constant->id, constant->size,
           constant->type);
  finish_printing();
}

// PoCL gives every value as an integer, so only the sizes must agree.
void check_spec_constants(const Command *command, SpecConstants constants) {
  if (command->spirv->lists_only)
    print_constants(constants);
  vec_each(value, &command->spirv->values) {
    const SpecConstant *found = NULL;
    vec_each(constant, &constants)
      found = constant->id == value->id ? constant : found;
    if (!found)
      fail("the module has no specialization constant %u", value->id);
    if (found->size != value->size)
      fail("specialization constant %u is an %s, not an %s", value->id, found->type, value->type);
  }
}
