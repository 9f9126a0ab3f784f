#include "analysis/mangling.h"

#include "analysis/handles.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_PREFIXES = 8, MOST_LANES = 16, SUBSTITUTION_BASE = 36 };

static const struct Scalar {
  const char *code, *name;
  NumberClass number_class;
  unsigned bits;
} scalars[] = {
    {"f", "float", CLASS_FLOAT, 32},    {"i", "int", CLASS_SIGNED, 32},
    {"j", "uint", CLASS_UNSIGNED, 32},  {"l", "long", CLASS_SIGNED, 64},
    {"m", "ulong", CLASS_UNSIGNED, 64}, {"d", "double", CLASS_FLOAT, 64},
    {"c", "char", CLASS_SIGNED, 8},     {"h", "uchar", CLASS_UNSIGNED, 8},
    {"s", "short", CLASS_SIGNED, 16},   {"t", "ushort", CLASS_UNSIGNED, 16},
    {"Dh", "half", CLASS_FLOAT, 16},    {"DF16_", "half", CLASS_FLOAT, 16},
    {"a", "schar", CLASS_SIGNED, 8},    {"x", "long", CLASS_SIGNED, 64},
    {"y", "ulong", CLASS_UNSIGNED, 64}, {"b", "bool", CLASS_UNSIGNED, 8},
};

// The classes and enumerations of the builtins that are not called ocl_*.
static const char *const builtin_classes[] = {"memory_order", "memory_scope", "ndrange_t",
                                              "clk_profiling_info"};

typedef struct Decoded {
  NumberClass number_class;
  LLVMTypeRef type; // NULL for a pointer, and for what LLVM's type is not needed of
  LLVMTypeRef pointee;
} Decoded;

typedef struct Parser {
  const Unit *unit;
  Arena *arena;
  const char *at;
  bool failed;
  Vec(Decoded) substitutions;
} Parser;

static LLVMTypeRef scalar_type(const Unit *unit, const struct Scalar *scalar) {
  if (scalar->number_class != CLASS_FLOAT)
    return LLVMIntTypeInContext(unit->llvm, scalar->bits);
  if (scalar->bits == 16)
    return LLVMHalfTypeInContext(unit->llvm);
  return scalar->bits == 32 ? LLVMFloatTypeInContext(unit->llvm)
                            : LLVMDoubleTypeInContext(unit->llvm);
}

static LLVMTypeRef vector_type(LLVMTypeRef element, unsigned long lanes) {
  bool is_number = element && (is_integer(element) || is_float(element));
  return is_number && lanes && lanes <= MOST_LANES ? LLVMVectorType(element, (unsigned)lanes)
                                                   : NULL;
}

LLVMTypeRef opencl_type_named(const Unit *unit, const char *name, NumberClass *number_class) {
  for (const struct Scalar *scalar = scalars; scalar < scalars + COUNT_OF(scalars); scalar++) {
    if (!starts_with(name, scalar->name))
      continue;
    *number_class = scalar->number_class;
    const char *lanes = name + strlen(scalar->name);
    if (!*lanes)
      return scalar_type(unit, scalar);
    if (!lanes[strspn(lanes, "0123456789")])
      return vector_type(scalar_type(unit, scalar), strtoul(lanes, NULL, 10));
  }
  return NULL;
}

static bool accept(Parser *parser, const char *text) {
  if (*parser->at != *text || !starts_with(parser->at, text))
    return false;
  parser->at += strlen(text);
  return true;
}

static unsigned long parse_number(Parser *parser, int base) {
  if (!isalnum((unsigned char)*parser->at)) {
    parser->failed = true;
    return 0;
  }
  char *end;
  unsigned long number = strtoul(parser->at, &end, base);
  parser->at = end;
  return number;
}

// <source-name> ::= <length> <identifier>
static char *parse_source_name(Parser *parser) {
  size_t length = parse_number(parser, 10);
  if (!length || strnlen(parser->at, length) < length) {
    parser->failed = true;
    length = 0;
  }
  parser->at += length;
  return arena_text(parser->arena, parser->at - length, length);
}

static Decoded remember(Parser *parser, Decoded decoded) {
  vec_push(parser->arena, &parser->substitutions, decoded);
  return decoded;
}

static Decoded parse_class(Parser *parser) {
  const char *name = parse_source_name(parser);
  bool known = starts_with(name, "ocl_") || starts_with(name, "__spirv_");
  for (size_t i = 0; i < COUNT_OF(builtin_classes); i++)
    known |= strcmp(name, builtin_classes[i]) == 0;
  parser->failed |= !known;
  LLVMTypeRef type =
      starts_with(name, "ocl_") ? opencl_handle_named(parser->unit, name + strlen("ocl_")) : NULL;
  return remember(parser, (Decoded){.number_class = CLASS_OTHER, .type = type});
}

// <substitution> ::= S_ | S <seq-id> _
static Decoded parse_substitution(Parser *parser) {
  unsigned long index = *parser->at == '_' ? 0 : parse_number(parser, SUBSTITUTION_BASE) + 1;
  parser->failed |= !accept(parser, "_");
  if (index < parser->substitutions.count)
    return parser->substitutions.items[index];
  // clang counts the private address space as a substitution, though it writes nothing for it. Only
  // a repeated memory_order ever follows one.
  return (Decoded){.number_class = CLASS_OTHER};
}

static Decoded parse_unqualified(Parser *parser) {
  for (const struct Scalar *scalar = scalars; scalar < scalars + COUNT_OF(scalars); scalar++)
    if (accept(parser, scalar->code))
      return (Decoded){scalar->number_class, scalar_type(parser->unit, scalar), NULL};
  if (accept(parser, "S"))
    return parse_substitution(parser);
  if (isdigit((unsigned char)*parser->at))
    return parse_class(parser);
  parser->failed |= !accept(parser, "v");
  return (Decoded){.number_class = CLASS_OTHER};
}

// An address space and const or volatile together count as one substitution; _Atomic is another.
static bool accept_qualifiers(Parser *parser) {
  if (accept(parser, "U7_Atomic"))
    return true;
  const char *start = parser->at;
  if (accept(parser, "U"))
    parse_source_name(parser);
  parser->at += strspn(parser->at, "rVK");
  return parser->at != start;
}

static Decoded parse_type(Parser *parser, unsigned prefixes) {
  if (prefixes > MOST_PREFIXES) {
    parser->failed = true;
    return (Decoded){.number_class = CLASS_OTHER};
  }
  if (accept(parser, "P") || accept(parser, "R")) {
    Decoded target = parse_type(parser, prefixes + 1);
    return remember(parser, (Decoded){.number_class = target.number_class, .pointee = target.type});
  }
  if (accept(parser, "Dv")) {
    unsigned long lanes = parse_number(parser, 10);
    parser->failed |= !accept(parser, "_");
    Decoded element = parse_type(parser, prefixes + 1);
    return remember(parser,
                    (Decoded){element.number_class, vector_type(element.type, lanes), NULL});
  }
  if (accept_qualifiers(parser))
    return remember(parser, parse_type(parser, prefixes + 1));
  return parse_unqualified(parser);
}

Demangled demangle(const Unit *unit, Arena *arena, const char *symbol) {
  char *text = arena_text(arena, symbol, strcspn(symbol, "."));
  Parser parser = {.unit = unit, .arena = arena, .at = text};
  if (!accept(&parser, "_Z"))
    return (Demangled){.name = text};
  Demangled result = {.name = parse_source_name(&parser), .mangled = true};
  if (strcmp(parser.at, "v") == 0)
    parser.at++;
  while (*parser.at && !parser.failed && !accept(&parser, "z")) {
    Decoded type = parse_type(&parser, 0);
    if (!parser.failed)
      vec_push(arena, &result.parameters,
               (Parameter){.number_class = type.number_class,
                           .pointee = type.pointee,
                           .handle = type.number_class == CLASS_OTHER ? type.type : NULL});
  }
  result.understood = !parser.failed;
  return result;
}

const char *opencl_type_name(Unit *unit, LLVMTypeRef type, bool is_unsigned) {
  static const char *const integers[] = {"uchar", "ushort", "uint", "ulong"};
  static const char *const floats[] = {NULL, "half", "float", "double"};
  LLVMTypeRef scalar = scalar_of(type);
  unsigned width = is_integer(scalar) || is_float(scalar)
                       ? (unsigned)LLVMSizeOfTypeInBits(unit->layout, scalar)
                       : 0;
  if (!is_power_of_two(width) || (width < 8 && width != 1) || width > 64)
    return NULL;
  const char *name = width == 1         ? "bool"
                     : is_float(scalar) ? floats[__builtin_ctz(width / 8)]
                                        : integers[__builtin_ctz(width / 8)] + !is_unsigned;
  return is_vector(type) ? arena_printf(&unit->scratch, "%s%u", name, lanes_of(type)) : name;
}
