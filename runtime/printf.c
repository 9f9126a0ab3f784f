// The conversions are those of OpenCL C's "printf": C's, with vN for a vector and hl for 32 bits.
#include "runtime/printf.h"

#include <math.h>
#include <stdio.h>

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

typedef struct {
  const Code *code;
  const Reflection *facts;
  Text *out;
} Printer;

static Error find_text(const Printer *printer, const unsigned char *id, const Fact **text) {
  each_fact(fact, printer->facts) if (fact->kind == RESOURCE(PrintfInfo) &&
                                      fact->numbers[0] == bits_at(id, WORD)) {
    *text = fact;
    return NULL;
  }
  return INVALID("the printf buffer has an id that the module does not describe");
}

// Steps `format` from a % to the end of its conversion.
static Error parse_conversion(const char **format, Conversion *result) {
  static const struct {
    const char *name;
    size_t size;
  } MODIFIERS[] = {{"hh", 1}, {"hl", 4}, {"h", 2}, {"ll", 8}, {"l", 8}, {"", 0}};
  const char *at = *format + 1;
  at += strspn(at, "-+ #0");
  at += strspn(at, "0123456789.*");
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
    return INVALID("printf has no conversion '%s'", *format);
  *format = at + 1;
  *result = conversion;
  return NULL;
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

static Error print_lane(const Printer *printer, const Conversion *conversion,
                        const unsigned char *data, size_t size) {
  char letter = conversion->letter, format[LONGEST_PREFIX + sizeof "llx"];
  uint64_t bits = bits_at(data, size), sign = UINT64_C(1) << (8 * size - 1);
  bool is_integer = strchr("diouxX", letter);
  snprintf(format, sizeof format, "%.*s%s%c", conversion->prefix_length, conversion->prefix,
           is_integer ? "ll" : "", letter);
  const Fact *string = NULL;
  if (letter == 's')
    TRY(find_text(printer, (const unsigned char *)&bits, &string));
  if (is_integer)
    text_printf(printer->out, format,
                (unsigned long long)(strchr("di", letter) ? (bits ^ sign) - sign : bits));
  else if (string)
    text_printf(printer->out, format, string->text);
  else if (letter == 'c')
    text_printf(printer->out, format, (int)bits);
  else if (letter == 'p')
    text_printf(printer->out, format, (void *)(uintptr_t)bits);
  else
    text_printf(printer->out, format, real_from(bits, size));
  return NULL;
}

static Error print_argument(const Printer *printer, const Conversion *conversion,
                            const unsigned char *data, size_t whole_size) {
  // A scalar has been promoted, and only an integer goes back to the type that its modifier names.
  size_t size = whole_size / conversion->lanes;
  bool narrows = conversion->lanes > 1 || strchr("diouxX", conversion->letter);
  if (narrows && conversion->size && conversion->size < size)
    size = conversion->size;
  if (!size || size > sizeof(uint64_t))
    return INVALID("an argument of printf does not fit '%s%c'", conversion->prefix,
                   conversion->letter);
  for (size_t lane = 0; lane < conversion->lanes; lane++) {
    text_add(printer->out, ",", lane != 0);
    TRY(print_lane(printer, conversion, data + (lane * size), size));
  }
  return NULL;
}

typedef struct {
  const Fact *info;
  const unsigned char *data;
  size_t next;
} Record;

static Error take_argument(const Printer *printer, Record *record, Bytes *argument) {
  if (record->next == record->info->more_count)
    return INVALID("printf has too few arguments for '%s'", record->info->text);
  uint32_t size;
  TRY(find_constant(printer->code, record->info->more[record->next++], &size));
  *argument = (Bytes){record->data, size};
  record->data += size;
  return NULL;
}

// Writes the prefix with an argument in place of each *. A negative precision is none (C99,
// "fprintf"), and a negative width reads as the flag - that it stands for.
static Error fill_stars(const Printer *printer, Record *record, Conversion *conversion,
                        char prefix[LONGEST_PREFIX + 1]) {
  int length = 0;
  for (const char *c = conversion->prefix; c < conversion->prefix + conversion->prefix_length;
       c++) {
    Bytes number = {0};
    if (*c == '*')
      TRY(take_argument(printer, record, &number));
    int value = number.size ? (int)bits_at(number.data, smaller(number.size, WORD)) : 0;
    if (*c != '*')
      prefix[length++] = *c;
    else if (c[-1] == '.' && value < 0)
      length--;
    else if (value)
      length += snprintf(prefix + length, (size_t)(LONGEST_PREFIX + 1 - length), "%d", value);
    if (length >= LONGEST_PREFIX)
      return INVALID("printf has no conversion '%s'", conversion->prefix);
  }
  prefix[length] = '\0';
  conversion->prefix = prefix;
  conversion->prefix_length = length;
  return NULL;
}

static Error print_record(const Printer *printer, const Fact *info, const unsigned char *data) {
  Record record = {info, data, 0};
  for (const char *format = info->text; *format;) {
    if (*format != '%') {
      text_add(printer->out, format++, 1);
      continue;
    }
    Conversion conversion = {0};
    TRY(parse_conversion(&format, &conversion));
    if (conversion.letter == '%') {
      text_add(printer->out, "%", 1);
      continue;
    }
    char prefix[LONGEST_PREFIX + 1];
    Bytes argument = {0};
    TRY(fill_stars(printer, &record, &conversion, prefix));
    TRY(take_argument(printer, &record, &argument));
    TRY(print_argument(printer, &conversion, argument.data, argument.size));
  }
  return NULL;
}

Error print_records(const Code *code, const Reflection *facts, Bytes buffer, Text *out,
                    Text *warnings) {
  const Printer printer = {code, facts, out};
  const unsigned char *data = buffer.data;
  size_t end = WORD + (WORD * bits_at(data, WORD)), at = WORD;
  while (at < end && at + WORD <= buffer.size) {
    const Fact *info = NULL;
    TRY(find_text(&printer, data + at, &info));
    size_t length = WORD;
    for (size_t i = 0; i < info->more_count; i++) {
      uint32_t size;
      TRY(find_constant(code, info->more[i], &size));
      length += size;
    }
    if (at + length > buffer.size)
      break;
    TRY(print_record(&printer, info, data + at + WORD));
    at += length;
  }
  if (at < end)
    text_printf(warnings, "the printf buffer is full: %zu bytes did not fit\n", end - at);
  return text_error(out);
}
