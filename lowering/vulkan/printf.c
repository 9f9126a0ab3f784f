// Word 0 of the buffer counts the words that calls have asked for. Each call appends a record: the
// id of its format, then the arguments, each padded to whole words. A string is stored as its id.
// The host finds the text and the sizes for an id in the reflection, and does the formatting.
#include "lowering/vulkan/printf.h"

#include "analysis/memory_model.h"
#include "lowering/builtins/passes.h"
#include "lowering/legalize/build.h"
#include "lowering/legalize/flow.h"
#include "lowering/vulkan/choices.h"
#include "lowering/vulkan/variables.h"
#include "utils/llvm_extras.h"

#include <spirv/unified1/OpenCL.std.h>

enum { WORD = 4 };

static const char BUFFER[] = "sprig.printf";

static bool is_printf(const Unit *unit, const Callee *callee) {
  (void)unit;
  return callee->form == FORM_EXTENDED && callee->op == OpenCLstd_Printf;
}

LLVMValueRef find_printf_buffer(const Unit *unit) {
  return LLVMGetNamedGlobal(unit->module, BUFFER);
}

static LLVMValueRef buffer_of(Unit *unit) {
  LLVMValueRef buffer = find_printf_buffer(unit);
  if (buffer)
    return buffer;
  buffer = add_external_variable(unit, LLVMArrayType2(unit->i8, 0), SPACE_GLOBAL, BUFFER);
  LLVMSetUnnamedAddress(buffer, LLVMLocalUnnamedAddr); // no argument is this buffer
  decorate_with(unit, buffer, SpvDecorationBinding, 0);
  return buffer;
}

void place_printf_buffer(Unit *unit, LLVMValueRef buffer) {
  uint32_t set = unit->interface.next_set++;
  decorate_with(unit, buffer, SpvDecorationDescriptorSet, set);
  vec_push(&unit->arena, &unit->interface.shared,
           (Resource){RESOURCE(PrintfBufferStorageBuffer), .set = set,
                      .size = unit->options->printf_buffer_size});
}

// NULL unless `pointer` leads to a constant string.
static const char *text_at(Unit *unit, LLVMValueRef pointer) {
  size_t length;
  const char *text = llvm_constant_string(pointer, &length);
  return text ? arena_text(&unit->arena, text, length) : NULL;
}

// The strings that `pointer` may lead to: OpenCL C allows only literals here. One that comes from
// memory or from another function may be any of the module's.
static Values strings_for(Unit *unit, LLVMValueRef call, LLVMValueRef pointer) {
  Values choices = choices_of(&unit->scratch, pointer), strings = {0};
  bool is_known = true;
  vec_each(choice, &choices) {
    LLVMValueRef source = llvm_strip_casts(*choice);
    if (LLVMIsAConstant(*choice) && text_at(unit, source))
      vec_push(&unit->scratch, &strings, *choice);
    else if (!LLVMIsAConstant(source) && !LLVMIsAGetElementPtrInst(source) &&
             !LLVMIsAAllocaInst(source))
      is_known = false;
    else if (!LLVMIsNull(source))
      unit_error(unit, call, "on Vulkan the format and the strings of printf must be literals");
  }
  if (!is_known)
    each_global(global, unit->module)
      if (space_of(global) == SPACE_CONSTANT && text_at(unit, global))
        vec_push(&unit->scratch, &strings, global);
  return strings;
}

static LLVMValueRef add_text(Unit *unit, const char *text, Indices sizes) {
  uint32_t id = unit->interface.next_printf_id++;
  vec_push(&unit->arena, &unit->interface.shared,
           (Resource){RESOURCE(PrintfInfo), .number = id, .text = text, .sizes = sizes});
  return const_integer(unit->i32, id);
}

static LLVMValueRef build_id(Unit *unit, LLVMValueRef call, LLVMValueRef pointer, Indices sizes) {
  Values strings = strings_for(unit, call, pointer);
  if (strings.count == 1 && LLVMIsAConstant(pointer))
    return add_text(unit, text_at(unit, strings.items[0]), sizes);
  LLVMValueRef id = add_text(unit, "(null)", sizes);
  vec_each(string, &strings) {
    LLVMValueRef address = LLVMConstPointerCast(*string, LLVMTypeOf(pointer));
    id = build_select(unit, build_icmp(unit, LLVMIntEQ, pointer, address),
                      add_text(unit, text_at(unit, *string), sizes), id);
  }
  return id;
}

// Steps over the next conversion and returns its letter, or 0 at the end of the format.
static char next_conversion(const char **format) {
  for (const char *at = *format; (at = strchr(at, '%'));) {
    at += 1 + strspn(at + 1, "-+ #.0123456789vhl");
    *format = at + (*at != '\0');
    if (*at++ != '%')
      return at[-1];
  }
  return 0;
}

// A host tells a float from a double by its size, so the default promotion need not be kept.
static LLVMValueRef without_promotion(Unit *unit, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value), real = LLVMFloatTypeInContext(unit->llvm);
  if (LLVMIsAFPExtInst(value) && !is_vector(type))
    return LLVMBuildFPCast(unit->builder, operand(value, 0), real, "");
  return is_float(type) && width_of(unit, type) < 32
             ? LLVMBuildFPExt(unit->builder, value, real, "")
             : value;
}

static LLVMValueRef as_words(Unit *unit, LLVMValueRef value) {
  value = build_bits(unit, without_promotion(unit, value));
  LLVMTypeRef type = LLVMTypeOf(value);
  unsigned bits = (unsigned)LLVMSizeOfTypeInBits(unit->layout, type), words = (bits + 31) / 32;
  if (bits % 32)
    value = build_resize(
        unit, LLVMBuildBitCast(unit->builder, value, LLVMIntTypeInContext(unit->llvm, bits), ""),
        32 * words, false);
  return LLVMBuildBitCast(unit->builder, value,
                          words == 1 ? unit->i32 : LLVMVectorType(unit->i32, words), "");
}

// The arguments as they are stored, after a place for the format's id.
static Values build_record(Unit *unit, LLVMValueRef call) {
  Values record = new_values(unit, LLVMGetNumArgOperands(call));
  Values formats = choices_of(&unit->scratch, operand(call, 0));
  const char *format = formats.count == 1 ? text_at(unit, formats.items[0]) : NULL;
  Indices sizes = {0};
  for (unsigned i = 1; i < record.count && !unit->error; i++) {
    LLVMValueRef value = operand(call, i);
    LLVMTypeRef type = LLVMTypeOf(value), scalar = scalar_of(type);
    bool is_string = format ? next_conversion(&format) == 's'
                            : is_pointer(type) && space_of(value) == SPACE_CONSTANT;
    if (is_string ? !is_pointer(type)
                  : !is_pointer(type) && !is_float(scalar) && !is_integer(scalar)) {
      unit_error(unit, call, "printf cannot print argument %u", i + 1);
      return record;
    }
    record.items[i] = is_string ? build_id(unit, call, value, (Indices){0}) : as_words(unit, value);
    vec_push(&unit->arena, &sizes, WORD * lanes_of(LLVMTypeOf(record.items[i])));
  }
  record.items[0] = build_id(unit, call, operand(call, 0), sizes);
  return record;
}

static void store_words(Unit *unit, LLVMValueRef words, LLVMValueRef start, uint32_t offset) {
  for (unsigned i = 0; i < lanes_of(LLVMTypeOf(words)); i++) {
    LLVMValueRef index = build_op_by(unit, LLVMAdd, start, 1 + offset + i);
    LLVMBuildStore(unit->builder, is_vector(LLVMTypeOf(words)) ? build_lane(unit, words, i) : words,
                   llvm_build_gep(unit->builder, unit->i32, buffer_of(unit), ARGUMENTS(index)));
  }
}

static LLVMValueRef has_room(Unit *unit, LLVMValueRef start, uint32_t words) {
  uint32_t capacity = unit->options->printf_buffer_size / WORD;
  return build_icmp_to(unit, LLVMIntULT, start, capacity > words ? capacity - words : 0);
}

static LLVMValueRef lower_call(Unit *unit, LLVMValueRef call, const Callee *callee) {
  (void)callee;
  Values record = build_record(unit, call);
  if (unit->options->printf_buffer_size < WORD)
    unit_error(unit, call, "--printf-buffer-size leaves no room for printf");
  if (unit->error)
    return NULL;
  uint32_t length = 0;
  vec_each(words, &record)
    length += lanes_of(LLVMTypeOf(*words));
  LLVMValueRef start = LLVMBuildAtomicRMWSyncScope(
      unit->builder, LLVMAtomicRMWBinOpAdd, buffer_of(unit), const_integer(unit->i32, length),
      LLVMAtomicOrderingMonotonic, sync_scope_id(unit, SpvScopeDevice));

  // The id of a record that does not fit tells the host that the rest is cut off.
  Guard guard = open_guard(unit, call, has_room(unit, start, 1));
  store_words(unit, record.items[0], start, 0);
  close_guard(unit, &guard, NULL, NULL);
  LLVMValueRef fits = has_room(unit, start, length);
  if (record.count > 1) {
    guard = open_guard(unit, call, fits);
    for (uint32_t i = 1, offset = 1; i < record.count; i++) {
      store_words(unit, record.items[i], start, offset);
      offset += lanes_of(LLVMTypeOf(record.items[i]));
    }
    close_guard(unit, &guard, NULL, NULL);
  }
  return is_integer(LLVMTypeOf(call))
             ? LLVMBuildSExt(unit->builder, LLVMBuildNot(unit->builder, fits, ""), LLVMTypeOf(call),
                             "")
             : LLVMGetUndef(LLVMTypeOf(call));
}

static void mark_printing_kernels(Unit *unit) {
  Map reaches = {0};
  Values pending = {0};
  vec_push(&unit->scratch, &pending, buffer_of(unit));
  while (pending.count) {
    LLVMValueRef value = vec_pop(&pending);
    if (!map_entry(&unit->scratch, &reaches, (uintptr_t)value)->number++)
      each_use(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        vec_push(&unit->scratch, &pending, LLVMIsAInstruction(user) ? function_of(user) : user);
      }
  }
  vec_each(kernel, &unit->interface.kernels)
    kernel->prints = map_get_number(&reaches, LLVMGetNamedFunction(unit->module, kernel->name));
}

static PassStatus lower_printf(Unit *unit) {
  PassStatus status = rewrite_builtin_calls(unit, is_printf, lower_call);
  if (status == PASS_CHANGED)
    mark_printing_kernels(unit);
  return status;
}

const Pass printf_pass = {.name = "printf", .on_module = lower_printf};
