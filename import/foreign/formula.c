// Builds a formula's IR while reading it. Formulas are Sprig's own, so they are well formed and
// shallow.
#include "import/foreign/formula.h"

#include "lowering/build/calls.h"
#include "lowering/libc/library.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_among(const char *names, const char *name) {
  for (size_t length; *names; names += length + (names[length] == '|')) {
    length = strcspn(names, "|");
    bool is_prefix = names[length - 1] == '*';
    if (strncmp(names, name, length - is_prefix) == 0 && (is_prefix || !name[length]))
      return true;
  }
  return false;
}

const Formula *find_formula(const Formula *table, const char *name) {
  while (table->names && !is_among(table->names, name))
    table++;
  return table->names ? table : NULL;
}

LLVMTypeRef type_of_letter(const Unit *unit, char letter) {
  static const char letters[] = "vbcsilzqhxfdp";
  const LLVMTypeRef types[] = {LLVMVoidTypeInContext(unit->llvm),
                               unit->i1,
                               unit->i8,
                               LLVMInt16TypeInContext(unit->llvm),
                               unit->i32,
                               unit->i64,
                               unit->size_type,
                               LLVMVectorType(unit->i32, 4),
                               LLVMHalfTypeInContext(unit->llvm),
                               LLVMVectorType(LLVMHalfTypeInContext(unit->llvm), 2),
                               LLVMFloatTypeInContext(unit->llvm),
                               LLVMDoubleTypeInContext(unit->llvm),
                               LLVMPointerTypeInContext(unit->llvm, SPACE_GENERIC)};
  const char *at = strchr(letters, letter);
  return at ? types[at - letters] : NULL;
}

static bool fits_letter(const Unit *unit, char letter, LLVMTypeRef type, LLVMTypeRef *bound) {
  if (letter == 'R' || letter == 'p')
    return letter == 'R' || is_pointer(type);
  if (islower(letter))
    return type == type_of_letter(unit, letter);
  *bound = *bound ? *bound : type;
  return type == *bound && (letter != 'F' || is_float(scalar_of(type))) &&
         (letter != 'I' || is_integer(type));
}

bool fits_call(const Site *site, const char *signature) {
  LLVMTypeRef bound = NULL;
  const char *parameters = signature + strlen("R:");
  bool fits = strlen(parameters) == LLVMGetNumArgOperands(site->call) &&
              fits_letter(site->unit, *signature, LLVMTypeOf(site->call), &bound);
  for (unsigned i = 0; fits && parameters[i]; i++)
    fits = fits_letter(site->unit, parameters[i], LLVMTypeOf(operand(site->call, i)), &bound);
  return fits;
}

typedef struct Reading {
  Site *site;
  const char *at;
  LLVMTypeRef result;
  Values arguments;
} Reading;

typedef enum Kind { BINARY, CAST, INTEGER_TEST, FLOAT_TEST } Kind;

static const struct {
  const char *name;
  Kind kind;
  int code;
} instructions[] = {
    {"add", BINARY, LLVMAdd},          {"sub", BINARY, LLVMSub},
    {"mul", BINARY, LLVMMul},          {"udiv", BINARY, LLVMUDiv},
    {"and", BINARY, LLVMAnd},          {"or", BINARY, LLVMOr},
    {"xor", BINARY, LLVMXor},          {"shl", BINARY, LLVMShl},
    {"lshr", BINARY, LLVMLShr},        {"ashr", BINARY, LLVMAShr},
    {"fadd", BINARY, LLVMFAdd},        {"fsub", BINARY, LLVMFSub},
    {"fmul", BINARY, LLVMFMul},        {"fdiv", BINARY, LLVMFDiv},
    {"bitcast", CAST, LLVMBitCast},    {"sitofp", CAST, LLVMSIToFP},
    {"uitofp", CAST, LLVMUIToFP},      {"eq", INTEGER_TEST, LLVMIntEQ},
    {"ne", INTEGER_TEST, LLVMIntNE},   {"slt", INTEGER_TEST, LLVMIntSLT},
    {"sle", INTEGER_TEST, LLVMIntSLE}, {"ult", INTEGER_TEST, LLVMIntULT},
    {"ule", INTEGER_TEST, LLVMIntULE}, {"oeq", FLOAT_TEST, LLVMRealOEQ},
    {"one", FLOAT_TEST, LLVMRealONE},  {"olt", FLOAT_TEST, LLVMRealOLT},
    {"ole", FLOAT_TEST, LLVMRealOLE},  {"une", FLOAT_TEST, LLVMRealUNE},
    {"uno", FLOAT_TEST, LLVMRealUNO},
};

static LLVMValueRef build_instruction(Unit *unit, const char *name, LLVMTypeRef type,
                                      const LLVMValueRef *in) {
  for (size_t i = 0; i < COUNT_OF(instructions); i++) {
    if (strcmp(instructions[i].name, name) != 0)
      continue;
    int code = instructions[i].code;
    switch (instructions[i].kind) {
    case BINARY:
      return LLVMBuildBinOp(unit->builder, (LLVMOpcode)code, in[0], in[1], "");
    case CAST:
      return LLVMBuildCast(unit->builder, (LLVMOpcode)code, in[0], type, "");
    case INTEGER_TEST:
      return build_icmp(unit, (LLVMIntPredicate)code, in[0], in[1]);
    case FLOAT_TEST:
      return build_fcmp(unit, (LLVMRealPredicate)code, in[0], in[1]);
    }
  }
  return NULL;
}

static LLVMValueRef build_builtin(Site *site, const char *name, LLVMTypeRef type, Values in) {
  Unit *unit = site->unit;
  site->uses_warp |= strstr(name, "GroupNonUniform") || strstr(name, "Subgroup");
  name = arena_printf(&unit->scratch, "__spirv_%s%s", starts_with(name, "ocl.") ? "ocl_" : "",
                      strchr(name, '.') + 1);
  LLVMValueRef call = build_named_call(unit, name, type, in.items, in.count);
  if (strstr(name, "_Group"))
    set_attribute(LLVMGetCalledValue(call), LLVMAttributeFunctionIndex,
                  LLVMCreateEnumAttribute(unit->llvm, attribute_kind("convergent"), 0));
  return call;
}

static LLVMValueRef build_supplied(Site *site, const char *name, LLVMTypeRef type, Values in) {
  Unit *unit = site->unit;
  char letter = type == type_of_letter(unit, 'f') ? 'f' : 'd';
  if (type != type_of_letter(unit, letter))
    unit_error(unit, site->call, "this operation is supported only on a float or a double");
  return build_libc_call(unit, arena_printf(&unit->scratch, "%s_%c", name, letter), type, in.items,
                         in.count);
}

// NOLINTBEGIN(misc-no-recursion): as deep as the formulas in Sprig's tables.
static LLVMValueRef apply(Site *site, const char *name, LLVMTypeRef type, Values in) {
  if (starts_with(name, "llvm."))
    return build_intrinsic(site->unit, name, type, in.items, in.count);
  if (starts_with(name, "libc."))
    return build_supplied(site, name + strlen("libc."), type, in);
  if (strchr(name, '.'))
    return build_builtin(site, name, type, in);
  LLVMValueRef value = build_instruction(site->unit, name, type, in.items);
  value = value ? value : build_primitive(site, name, type, in);
  return value ? value : build_formula(site, find_formula(shared_formulas, name)->text, type, in);
}

// Gives the numbers among the arguments, which have a bit each, the type of the last other one.
static void adapt_numbers(Values in, unsigned numbers, bool adapts_integers) {
  LLVMTypeRef type = NULL;
  for (unsigned i = 0; i < in.count; i++)
    if (!(numbers >> i & 1) && !is_integer_of(scalar_of(LLVMTypeOf(in.items[i])), 1))
      type = LLVMTypeOf(in.items[i]);
  for (unsigned i = 0; type && i < in.count; i++) {
    LLVMBool is_inexact;
    if (numbers >> i & 1 && LLVMIsAConstantFP(in.items[i]))
      in.items[i] = const_real(type, LLVMConstRealGetDouble(in.items[i], &is_inexact));
    else if (numbers >> i & 1 && adapts_integers && is_integer(type))
      in.items[i] = const_integer(type, LLVMConstIntGetSExtValue(in.items[i]));
  }
}

static bool is_at_number(const Reading *reading) {
  return isdigit(*reading->at) || *reading->at == '-';
}

static LLVMValueRef read_number(Reading *reading) {
  const Unit *unit = reading->site->unit;
  const char *start = reading->at;
  char *end;
  int64_t whole = strtoll(start, &end, 0);
  reading->at = *end == '.' ? end + strcspn(end, ",)") : end;
  if (*end != '.')
    return const_integer(unit->i32, (int32_t)whole);
  return LLVMConstRealOfStringAndSize(type_of_letter(unit, 'd'), start,
                                      (unsigned)(reading->at - start));
}

static LLVMTypeRef read_type(Reading *reading) {
  if (*reading->at != ':')
    return NULL;
  char letter = reading->at[1];
  reading->at += 2;
  if (letter == 'T')
    return LLVMTypeOf(reading->arguments.items[0]);
  return letter == 'R' ? reading->result : type_of_letter(reading->site->unit, letter);
}

static LLVMValueRef read_term(Reading *reading) {
  Unit *unit = reading->site->unit;
  if (is_at_number(reading))
    return read_number(reading);
  size_t length = strcspn(reading->at, ":(,)");
  const char *name = arena_text(&unit->scratch, reading->at, length);
  reading->at += length;
  if (length == 1)
    return *name == 'W' ? const_integer(unit->i32, reading->site->warp_size)
                        : reading->arguments.items[*name - 'a'];
  LLVMTypeRef type = read_type(reading);
  Values in = {0};
  unsigned numbers = 0;
  for (reading->at++; *reading->at != ')'; reading->at += strspn(reading->at, ", ")) {
    numbers |= (unsigned)is_at_number(reading) << in.count;
    vec_push(&unit->scratch, &in, read_term(reading));
  }
  reading->at++;
  adapt_numbers(in, numbers, !starts_with(name, "spirv.") && !find_formula(shared_formulas, name));
  if (!type)
    type = in.count ? LLVMTypeOf(in.items[0]) : unit->i32;
  return apply(reading->site, name, type, in);
}

LLVMValueRef build_formula(Site *site, const char *text, LLVMTypeRef result, Values arguments) {
  return read_term(&(Reading){site, text, result, arguments});
}
// NOLINTEND(misc-no-recursion)

LLVMValueRef build_from_table(Site *site, const Formula *table, const char *name) {
  const Formula *row = find_formula(table, name);
  while (row && !fits_call(site, row->signature))
    row = find_formula(row + 1, name);
  if (!row)
    return NULL;
  Unit *unit = site->unit;
  LLVMTypeRef type = LLVMTypeOf(site->call);
  LLVMValueRef value = build_formula(site, row->text, type, arguments_of(unit, site->call));
  if (is_integer(scalar_of(type)) && is_integer(scalar_of(LLVMTypeOf(value))))
    value = LLVMBuildIntCast2(unit->builder, value, type, false, "");
  return is_void(type) || LLVMTypeOf(value) == type ? value : NULL;
}
