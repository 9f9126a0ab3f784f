#include "analysis/specialization.h"

#include "analysis/callee.h"
#include "utils/llvm/folding.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

// Decimal, or hexadecimal after 0x if `allows_hexadecimal`. Steps over it.
static bool parse_digits(const char **text, bool allows_hexadecimal, uint64_t *number) {
  if (!isdigit((unsigned char)**text))
    return false;
  char *end;
  errno = 0;
  *number = strtoull(*text, &end, allows_hexadecimal && starts_with(*text, "0x") ? 16 : 10);
  *text = end;
  return !errno;
}

// IR does not say whether an integer has a sign, so either range will do.
static LLVMValueRef parse_integer(LLVMTypeRef type, const char *text) {
  unsigned width = LLVMGetIntTypeWidth(type);
  if (width == 1 && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0))
    return LLVMConstInt(type, *text == 't', false);
  bool negative = *text == '-' && width > 1;
  text += negative;
  uint64_t magnitude;
  if (width > 64 || !parse_digits(&text, true, &magnitude) || *text)
    return NULL;
  uint64_t greatest = UINT64_MAX >> (64 - width);
  if (magnitude > (negative ? greatest / 2 + 1 : greatest))
    return NULL;
  return LLVMConstInt(type, (negative ? -magnitude : magnitude) & greatest, false);
}

static LLVMValueRef parse_value(LLVMTypeRef type, const char *text) {
  if (is_integer(type))
    return parse_integer(type, text);
  return is_float(type) ? llvm_parse_float(type, text) : NULL;
}

// Maps each id, plus one, to the calls that have it.
static Map index_spec_constants(Unit *unit, Arena *arena) {
  Map calls = {0};
  each_function(function, unit->module) {
    const Callee *callee = callee_of(unit, function);
    if (callee->op != SpvOpSpecConstant)
      continue;
    each_use(use, function) {
      LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
      if (!call || !LLVMIsAConstantInt(LLVMGetOperand(call, 0)))
        continue;
      uint32_t id = (uint32_t)LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0));
      MapValue *list = map_entry(arena, &calls, (uint64_t)id + 1);
      if (!list->pointer)
        list->pointer = arena_new(arena, Values);
      vec_push(arena, (Values *)list->pointer, call);
    }
  }
  return calls;
}

static bool fix_constant(Specialization *fixed, Arena *arena, const Map *index,
                         const char *option) {
  Unit *unit = fixed->unit;
  const char *text = option;
  uint64_t id;
  if (!parse_digits(&text, false, &id) || *text != '=')
    return unit_error(unit, NULL, "--specialize=%s: it must have the form ID=VALUE", option);
  text++;
  const Values *calls = id <= UINT32_MAX ? map_find(index, id + 1).pointer : NULL;
  if (!calls)
    return unit_error(unit, NULL, "--specialize=%s: no specialization constant has that id",
                      option);
  vec_each(call, calls) {
    LLVMValueRef value = parse_value(LLVMTypeOf(*call), text);
    if (!value)
      return unit_error(unit, NULL, "--specialize=%s: '%s' does not fit the constant's type, %s",
                        option, text, type_text(arena, LLVMTypeOf(*call)));
    map_put(arena, &fixed->values, *call, value);
  }
  return true;
}

// opt's pipelines cannot hold a comma, so an x will do too.
static bool parse_group_size(const char *text, uint32_t *sizes) {
  for (unsigned i = 0; i < DIMENSIONS; i++) {
    uint64_t size = 1;
    if (i && *text && !strchr(",x", *text))
      return false;
    bool is_given = !i || *text;
    text += i && is_given;
    if (is_given && (!parse_digits(&text, false, &size) || !size || size > UINT32_MAX))
      return false;
    sizes[i] = (uint32_t)size;
  }
  return !*text;
}

// OpenCL C 2.0 allows smaller groups, unless clang had -cl-uniform-work-group-size.
static bool groups_are_full(const Unit *unit) {
  if (unit->target.api == API_VULKAN)
    return !unit->options->non_uniform;
  each_function(function, unit->module)
    if (is_kernel(function) &&
        strcmp(attribute_text(function, "uniform-work-group-size"), "false") == 0)
      return false;
  return true;
}

Specialization read_specialization(Unit *unit, Arena *arena) {
  Specialization fixed = {.unit = unit, .groups_are_full = groups_are_full(unit)};
  const char *size = unit->options->work_group_size;
  if (size && !parse_group_size(size, fixed.group_size))
    unit_error(unit, NULL, "--work-group-size=%s: it must be one to three sizes, such as 8,8",
               size);
  Map index = index_spec_constants(unit, arena);
  vec_each(option, &unit->options->specialize)
    fix_constant(&fixed, arena, &index, *option);
  return fixed;
}

static LLVMValueRef size_in(const Specialization *fixed, LLVMTypeRef type, uint64_t dimension) {
  return LLVMConstInt(type, dimension < DIMENSIONS ? fixed->group_size[dimension] : 1, false);
}

static LLVMValueRef composite_of(LLVMTypeRef type, LLVMValueRef *members, unsigned count) {
  if ((!is_vector(type) && !is_aggregate(type)) || member_count(type) != count)
    return NULL;
  for (unsigned i = 0; i < count; i++)
    if (!LLVMIsAConstant(members[i]) || LLVMTypeOf(members[i]) != member_type(type, i))
      return NULL;
  if (is_struct(type))
    return LLVMConstNamedStruct(type, members, count);
  return is_array(type) ? LLVMConstArray2(LLVMGetElementType(type), members, count)
                        : LLVMConstVector(members, count);
}

LLVMValueRef specialized_call(const Specialization *fixed, LLVMValueRef call,
                              LLVMValueRef *arguments) {
  const Callee *callee = callee_of_call(fixed->unit, call);
  unsigned count = LLVMGetNumArgOperands(call);
  if (callee->form == FORM_SPEC_CONSTANT)
    return callee->op == SpvOpSpecConstantComposite
               ? composite_of(LLVMTypeOf(call), arguments, count)
               : map_get(&fixed->values, call);
  bool is_size = callee->variable == SpvBuiltInEnqueuedWorkgroupSize ||
                 (callee->variable == SpvBuiltInWorkgroupSize && fixed->groups_are_full);
  if (callee->form == FORM_WORK_ITEM && is_size && *fixed->group_size && count == 1 &&
      LLVMIsAConstantInt(arguments[0]) && is_integer(LLVMTypeOf(call)))
    return size_in(fixed, LLVMTypeOf(call), LLVMConstIntGetZExtValue(arguments[0]));
  return NULL;
}
