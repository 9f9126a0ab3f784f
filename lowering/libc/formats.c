// Rewrites a call of C's printf as one of OpenCL C's, which both targets take. That has no length
// modifiers but hh, h, hl and l, no * for a width or a precision, and wants its format and its
// strings in constant memory (OpenCL C, "printf").
#include "lowering/build/builtin_calls.h"
#include "lowering/build/calls.h"
#include "lowering/build/flow.h"
#include "lowering/build/strings.h"
#include "lowering/build/values.h"
#include "lowering/build/variables.h"
#include "lowering/libc/passes.h"
#include "utils/llvm/extras.h"

typedef struct Rewrite {
  Unit *unit;
  LLVMValueRef call;
  unsigned next; // the call's first argument that no conversion has taken
  Vec(char) format;
  Values arguments; // the new format's place, and those that it takes
} Rewrite;

static void append(Rewrite *rewrite, const char *text, size_t length) {
  for (size_t i = 0; i < length; i++)
    vec_push(&rewrite->unit->scratch, &rewrite->format, text[i]);
}

// Copies the characters that are in `set`, and returns what follows them.
static const char *copy_span(Rewrite *rewrite, const char *text, const char *set) {
  append(rewrite, text, strspn(text, set));
  return text + strspn(text, set);
}

static LLVMValueRef take_argument(Rewrite *rewrite) {
  return rewrite->next < LLVMGetNumArgOperands(rewrite->call)
             ? operand(rewrite->call, rewrite->next++)
             : NULL;
}

static LLVMValueRef add_constant_text(Unit *unit, const char *text) {
  LLVMValueRef bytes = LLVMConstStringInContext2(unit->llvm, text, strlen(text), false);
  LLVMValueRef variable = add_internal_variable(unit, LLVMTypeOf(bytes), SPACE_CONSTANT, "", bytes);
  LLVMSetGlobalConstant(variable, true);
  return variable;
}

// A negative width is the flag - and a width, and a negative precision is none (C17, "fprintf").
static const char *rewrite_number(Rewrite *rewrite, const char *at, bool is_precision) {
  Unit *unit = rewrite->unit;
  LLVMValueRef value = *at == '*' ? take_argument(rewrite) : NULL;
  if (!value)
    return copy_span(rewrite, at, "0123456789");
  if (!LLVMIsAConstantInt(value)) {
    if (unit->target.physical)
      unit_error(unit, rewrite->call, "OpenCL's printf has no * for a number that is not constant");
    append(rewrite, "*", 1);
    vec_push(&unit->scratch, &rewrite->arguments, value);
  } else if (is_precision && LLVMConstIntGetSExtValue(value) < 0) {
    rewrite->format.count--;
  } else {
    const char *digits = arena_printf(&unit->scratch, "%lld", LLVMConstIntGetSExtValue(value));
    append(rewrite, digits, strlen(digits));
  }
  return at + 1;
}

static LLVMValueRef in_constant_memory(Unit *unit, LLVMValueRef string) {
  if (!unit->target.physical || !is_pointer(LLVMTypeOf(string)) ||
      space_of(string) == SPACE_CONSTANT)
    return string;
  Literals literals = strings_behind(unit, string);
  return literals.count ? build_for_literal(unit, string, &literals, add_constant_text) : string;
}

// Takes what follows a %, and returns what follows the conversion.
static const char *rewrite_conversion(Rewrite *rewrite, const char *at) {
  Unit *unit = rewrite->unit;
  at = rewrite_number(rewrite, copy_span(rewrite, at, "-+ #0"), false);
  if (*at == '.')
    at = rewrite_number(rewrite, copy_span(rewrite, at, "."), true);
  if (*at == 'v' || *at == 'h')
    at = copy_span(rewrite, at, "v0123456789hl");
  size_t modifiers = strspn(at, "lzjtL");
  char letter = at[modifiers];
  LLVMValueRef value = letter && letter != '%' ? take_argument(rewrite) : NULL;
  if (letter == 'n')
    unit_error(unit, rewrite->call, "printf's %%n is not supported: the host does the printing");
  if (modifiers && value && LLVMTypeOf(value) == unit->i64)
    append(rewrite, "l", 1);
  append(rewrite, &letter, letter != '\0');
  if (value)
    vec_push(&unit->scratch, &rewrite->arguments,
             letter == 's' ? in_constant_memory(unit, value) : value);
  return at + modifiers + (letter != '\0');
}

// Returns NULL if the call may stay as it is.
static LLVMValueRef build_print(Unit *unit, LLVMValueRef call, const char *format, bool must) {
  Rewrite rewrite = {unit, call, .next = 1, .arguments = new_values(unit, 1)};
  for (const char *at = format; *at;) {
    append(&rewrite, at, 1);
    at = *at == '%' ? rewrite_conversion(&rewrite, at + 1) : at + 1;
  }
  append(&rewrite, "", 1);
  if (!must && strcmp(rewrite.format.items, format) == 0)
    return NULL;
  rewrite.arguments.items[0] = add_constant_text(unit, rewrite.format.items);
  LLVMTypeRef text = LLVMTypeOf(rewrite.arguments.items[0]);
  LLVMTypeRef type = LLVMFunctionType(LLVMTypeOf(call), &text, 1, true);
  return build_direct_call(unit, declare_overload(unit, "__spirv_ocl_printf", type),
                           rewrite.arguments);
}

static LLVMValueRef build_choice(Unit *unit, LLVMValueRef call, const Literals *formats) {
  LLVMValueRef failure = const_integer(LLVMTypeOf(call), -1), result = failure;
  vec_each(format, formats) {
    if (misfit_in(call, format->text))
      continue;
    Guard guard = open_guard(unit, call, build_is_literal(unit, operand(call, 0), format));
    result = close_guard(unit, &guard, build_print(unit, call, format->text, true), result);
  }
  return result == failure ? NULL : result;
}

static LLVMValueRef rewrite_call(Unit *unit, LLVMValueRef call, const Callee *callee) {
  (void)callee;
  LLVMValueRef format = operand(call, 0);
  bool is_opencl = space_of(format) == SPACE_CONSTANT;
  if (is_opencl && !LLVMIsAConstant(format))
    return NULL;
  Literals formats = formats_behind(unit, format);
  if (!formats.count)
    return NULL;
  return formats.items[0].address == format
             ? build_print(unit, call, formats.items[0].text, !is_opencl)
             : build_choice(unit, call, &formats);
}

static bool has_star(LLVMValueRef variable) {
  size_t length;
  const char *text = llvm_constant_string(variable, &length);
  return text && memchr(text, '*', length) && memchr(text, '%', length);
}

static LLVMValueRef share_call(Unit *unit, LLVMValueRef call, const Callee *callee) {
  (void)callee;
  for (unsigned i = 1; unit->target.physical && i < LLVMGetNumArgOperands(call); i++)
    if (is_pointer(LLVMTypeOf(operand(call, i))))
      return NULL;
  return space_of(operand(call, 0)) == SPACE_CONSTANT
             ? NULL
             : build_shared_print(unit, call, "sprig.format");
}

// On OpenCL a string, and the number for a *, must be known at the call that prints.
static bool may_share_calls(const Unit *unit) {
  if (unit->target.physical)
    each_global(variable, unit->module)
      if (space_of(variable) != SPACE_CONSTANT && has_star(variable))
        return false;
  return true;
}

static PassStatus rewrite_formats(Unit *unit) {
  bool shares =
      may_share_calls(unit) && rewrite_builtin_calls(unit, is_printf, share_call) == PASS_CHANGED;
  if (shares)
    analysis_invalidate(unit, NULL, ASPECT_NONE);
  PassStatus status = rewrite_builtin_calls(unit, is_printf, rewrite_call);
  return status == PASS_UNCHANGED ? changed_if(shares) : status;
}

const Pass formats_pass = {.name = "formats", .on_module = rewrite_formats};
