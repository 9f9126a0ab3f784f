// The conversions are those of OpenCL C's "printf": C's, with vN for a vector and hl for 32 bits.
#include "runtime/printf.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORD = 4, LONGEST_PREFIX = 32 };

typedef struct {
  int prefix_length; // of the flags, width and precision, with the % before them
  const char *prefix;
  size_t lanes;
  size_t size; // of a lane, as the length modifier has it; 0 without one
  char letter;
} Conversion;

static uint64_t bits_at(const unsigned char *data, size_t size) {
  uint64_t bits = 0;
  memcpy(&bits, data, size);
  return bits;
}

static const Fact *text_with_id(const Reflection *facts, const unsigned char *id) {
  for (size_t i = 0; i < facts->count; i++)
    if (facts->facts[i].kind == RESOURCE(PrintfInfo) &&
        facts->facts[i].numbers[0] == bits_at(id, WORD))
      return &facts->facts[i];
  fail("the printf buffer has an id that the module does not describe");
}

// Steps `format` from a % to the end of its conversion.
static Conversion parse_conversion(const char **format) {
  static const struct {
    const char *name;
    size_t size;
  } MODIFIERS[] = {{"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8}, {"l", 8}, {"", 0}};
  const char *at = *format + 1;
  at += strspn(at, "-+ #0");
  at += strspn(at, "0123456789.");
  Conversion conversion = {(int)(at - *format), *format, .lanes = 1};
  if (*at == 'v') {
    char *end;
    conversion.lanes = strtoul(at + 1, &end, 10);
    at = end;
  }
  size_t i = 0;
  while (strncmp(at, MODIFIERS[i].name, strlen(MODIFIERS[i].name)) != 0)
    i++;
  conversion.size = MODIFIERS[i].size;
  at += strlen(MODIFIERS[i].name);
  conversion.letter = *at;
  if (!*at || !strchr("diouxXfFeEgGaAcsp%", *at) || !conversion.lanes ||
      conversion.prefix_length > LONGEST_PREFIX)
    fail("printf has no conversion '%s'", *format);
  *format = at + 1;
  return conversion;
}

static double real_from(uint64_t bits, size_t size) {
  union {
    uint64_t bits;
    double wide;
    float single;
  } number = {bits};
  if (size > 2)
    return size == sizeof(float) ? number.single : number.wide;
  int exponent = (int)(bits >> 10 & 31);
  double fraction = (double)(bits & 1023);
  double half = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
  if (exponent == 31)
    half = bits & 1023 ? NAN : INFINITY;
  return bits >> 15 ? -half : half;
}

static void print_lane(const Reflection *facts, const Conversion *conversion,
                       const unsigned char *data, size_t size) {
  char letter = conversion->letter, format[LONGEST_PREFIX + sizeof "llx"];
  uint64_t bits = bits_at(data, size), sign = UINT64_C(1) << (8 * size - 1);
  bool is_integer = strchr("diouxX", letter);
  snprintf(format, sizeof format, "%.*s%s%c", conversion->prefix_length, conversion->prefix,
           is_integer ? "ll" : "", letter);
  if (is_integer)
    printf(format, (unsigned long long)(strchr("di", letter) ? (bits ^ sign) - sign : bits));
  else if (letter == 's')
    printf(format, text_with_id(facts, data)->text);
  else if (letter == 'c')
    printf(format, (int)bits);
  else if (letter == 'p') // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only printed
    printf(format, (void *)(uintptr_t)bits);
  else
    printf(format, real_from(bits, size));
}

static void print_argument(const Reflection *facts, const Conversion *conversion, Bytes argument) {
  // A scalar has been promoted, and only an integer goes back to the type that its modifier names.
  size_t size = argument.size / conversion->lanes;
  bool narrows = conversion->lanes > 1 || strchr("diouxX", conversion->letter);
  if (narrows && conversion->size && conversion->size < size)
    size = conversion->size;
  if (!size || size > sizeof(uint64_t))
    fail("an argument of printf does not fit '%s'", conversion->prefix);
  for (size_t lane = 0; lane < conversion->lanes; lane++) {
    fputs(lane ? "," : "", stdout);
    print_lane(facts, conversion, argument.data + (lane * size), size);
  }
}

static void print_record(const Module *module, const Reflection *facts, const Fact *info,
                         unsigned char *data) {
  size_t next = 0;
  for (const char *format = info->text; *format;) {
    if (*format != '%') {
      putchar(*format++);
      continue;
    }
    Conversion conversion = parse_conversion(&format);
    if (conversion.letter == '%') {
      putchar('%');
      continue;
    }
    if (next == info->more_count)
      fail("printf has too few arguments for '%s'", info->text);
    size_t size = constant_of(module, info->more[next++]);
    print_argument(facts, &conversion, (Bytes){data, size});
    data += size;
  }
}

void print_records(const Module *module, const Reflection *facts, Bytes buffer) {
  size_t end = WORD + (WORD * bits_at(buffer.data, WORD)), at = WORD;
  while (at < end && at + WORD <= buffer.size) {
    const Fact *info = text_with_id(facts, buffer.data + at);
    size_t length = WORD;
    for (size_t i = 0; i < info->more_count; i++)
      length += constant_of(module, info->more[i]);
    if (at + length > buffer.size)
      break;
    print_record(module, facts, info, buffer.data + at + WORD);
    at += length;
  }
  if (at < end)
    warning("the printf buffer is full: %zu bytes did not fit", end - at);
  memset(buffer.data, 0, WORD);
}
