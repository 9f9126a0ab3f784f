// Word 0 of the buffer counts the words that calls have asked for. Each call appends a record: the
// id of its format, then the arguments, each padded to whole words. A string is stored as its id.
// The host finds the text and the sizes for an id in the reflection, and does the formatting.
//
// A string that is not known to be one of a few literals has no id. The format is then cut at its
// %s, and between the parts comes a record "%c" for each character. A call asks for the room of all
// its records at once, so that no other call's records come between them.
#include "lowering/vulkan/passes.h"

#include "analysis/memory_model.h"
#include "lowering/build/builtin_calls.h"
#include "lowering/build/calls.h"
#include "lowering/build/flow.h"
#include "lowering/build/strings.h"
#include "lowering/build/values.h"
#include "lowering/build/variables.h"
#include "utils/llvm/extras.h"

#include <stdlib.h>
#include <sys/param.h>

enum { WORD = 4, WORDS_IN_A_CHARACTER = 2 };
enum { LONGEST = 1 << 28 }; // of a field; more than a buffer holds

// One record, or one for each character of a string.
typedef struct Piece {
  Values record;
  LLVMValueRef string, length, padding; // the last two count characters
  LLVMValueRef pads_after;
  LLVMValueRef words; // how many it takes
} Piece;
typedef Vec(Piece) Pieces;

static const char BUFFER[] = "sprig.printf";

static LLVMValueRef buffer_of(Unit *unit) {
  LLVMValueRef buffer = LLVMGetNamedGlobal(unit->module, BUFFER);
  if (buffer)
    return buffer;
  buffer = add_external_variable(unit, LLVMArrayType2(unit->i8, 0), SPACE_GLOBAL, BUFFER);
  record_variable(
      unit, buffer,
      (ShaderVariable){.is_bound = true, .descriptor = PRINTF_DESCRIPTOR, .is_unaliased = true});
  return buffer;
}

static LLVMValueRef add_text(Unit *unit, const char *text, Indices sizes) {
  return const_integer(unit->i32, share_printf_text(unit, text, sizes));
}

static LLVMValueRef add_string(Unit *unit, const char *text) {
  return add_text(unit, text, (Indices){0});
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

static Piece build_record(Unit *unit, const char *format, Values arguments) {
  Piece piece = {.record = new_values(unit, 1)};
  Indices sizes = {0};
  uint32_t words = 1;
  vec_each(argument, &arguments) {
    vec_push(&unit->scratch, &piece.record, *argument);
    vec_push(&unit->arena, &sizes, WORD * lanes_of(LLVMTypeOf(*argument)));
    words += lanes_of(LLVMTypeOf(*argument));
  }
  piece.record.items[0] = add_text(unit, format, sizes);
  piece.words = const_integer(unit->i32, words);
  return piece;
}

static LLVMValueRef build_character(Unit *unit, LLVMValueRef string, LLVMValueRef index) {
  Place place = place_at_index(unit, (Place){string, .alignment = 1}, unit->i8, index);
  return build_resize(unit, build_load(unit, unit->i8, place), 32, false);
}

// No character is read beyond the precision, so the string need not end there (C99, "fprintf").
static LLVMValueRef build_length(Unit *unit, LLVMValueRef rest, LLVMValueRef string,
                                 LLVMValueRef precision) {
  LLVMValueRef zero = const_integer(unit->i32, 0);
  if (precision == zero)
    return zero;
  Loop loop = open_loop(unit, rest);
  LLVMValueRef length = loop_variable(unit, &loop, zero);
  LLVMValueRef may_read = build_icmp(unit, LLVMIntULT, length, precision);
  LLVMValueRef next = build_character(unit, string, build_select(unit, may_read, length, zero));
  loop_while(unit, &loop,
             build_op(unit, LLVMAnd, may_read, build_icmp_to(unit, LLVMIntNE, next, 0)));
  loop_carry(unit, length, build_op_by(unit, LLVMAdd, length, 1));
  close_loop(unit, &loop);
  return length;
}

// Steps over a width or a precision. A * takes the next of `stars`.
static LLVMValueRef take_number(Unit *unit, char **text, const LLVMValueRef **stars) {
  if (**text == '*') {
    ++*text;
    return build_resize(unit, *(*stars)++, 32, true);
  }
  int64_t number = strtoll(*text, text, 10);
  return const_integer(unit->i32, MIN(number, LONGEST));
}

static Piece build_field(Unit *unit, LLVMValueRef rest, LLVMValueRef string, const char *flags,
                         const LLVMValueRef *stars) {
  size_t flag_count = strspn(flags, "-+ #0");
  char *at = (char *)flags + flag_count;
  LLVMValueRef longest = const_integer(unit->i32, LONGEST), precision = longest;
  LLVMValueRef width = take_number(unit, &at, &stars);
  if (*at++ == '.')
    precision = take_number(unit, &at, &stars);
  LLVMValueRef is_negative = build_icmp_to(unit, LLVMIntSLT, width, 0);
  width = build_negation_if(unit, is_negative, width);
  width = build_select(unit, build_icmp(unit, LLVMIntULT, width, longest), width, longest);
  LLVMValueRef length = build_length(unit, rest, string, precision);
  LLVMValueRef field = build_binary(unit, "llvm.umax", length, width);
  return (Piece){.string = string,
                 .length = length,
                 .padding = build_op(unit, LLVMSub, field, length),
                 .pads_after =
                     memchr(flags, '-', flag_count) ? LLVMConstAllOnes(unit->i1) : is_negative,
                 .words = build_op_by(unit, LLVMMul, field, WORDS_IN_A_CHARACTER)};
}

static Pieces build_pieces(Unit *unit, LLVMValueRef call, LLVMValueRef rest, const char *format) {
  Pieces pieces = {0};
  Values given = arguments_of(unit, call), arguments = {0};
  Conversion conversion = next_conversion(format);
  for (unsigned i = 1; conversion.letter && i + conversion.stars < given.count;
       i += conversion.stars + 1, conversion = next_conversion(conversion.end)) {
    LLVMValueRef value = given.items[i + conversion.stars];
    Literals literals = conversion.letter == 's' ? strings_behind(unit, value) : (Literals){0};
    if (conversion.letter != 's' || literals.count) {
      for (unsigned star = 0; star < conversion.stars; star++)
        vec_push(&unit->scratch, &arguments, as_words(unit, given.items[i + star]));
      LLVMValueRef words = literals.count ? build_for_literal(unit, value, &literals, add_string)
                                          : as_words(unit, value);
      vec_push(&unit->scratch, &arguments, words);
      continue;
    }
    const char *before = arena_text(&unit->arena, format, (size_t)(conversion.start - format));
    if (*before)
      vec_push(&unit->scratch, &pieces, build_record(unit, before, arguments));
    vec_push(&unit->scratch, &pieces,
             build_field(unit, rest, value, conversion.start + 1, given.items + i));
    format = conversion.end;
    arguments.count = 0;
  }
  if (*format || !pieces.count)
    vec_push(&unit->scratch, &pieces, build_record(unit, format, arguments));
  return pieces;
}

static void store_words(Unit *unit, LLVMValueRef words, LLVMValueRef start, uint32_t offset) {
  for (unsigned i = 0; i < lanes_of(LLVMTypeOf(words)); i++) {
    LLVMValueRef index = build_op_by(unit, LLVMAdd, start, 1 + offset + i);
    LLVMBuildStore(unit->builder, build_lane(unit, words, i),
                   llvm_build_gep(unit->builder, unit->i32, buffer_of(unit), ARGUMENTS(index)));
  }
}

static LLVMValueRef has_room(Unit *unit, LLVMValueRef start, uint32_t words) {
  uint32_t capacity = unit->options->printf_buffer_size / WORD;
  return build_icmp_to(unit, LLVMIntULT, start, capacity > words ? capacity - words : 0);
}

// Returns whether it fits. If not, its id tells the host that the rest is cut off.
static LLVMValueRef store_record(Unit *unit, LLVMValueRef rest, const Piece *piece,
                                 LLVMValueRef start) {
  Guard guard = open_guard(unit, rest, has_room(unit, start, 1));
  store_words(unit, piece->record.items[0], start, 0);
  close_guard(unit, &guard, NULL, NULL);
  LLVMValueRef fits = has_room(unit, start, (uint32_t)LLVMConstIntGetZExtValue(piece->words));
  if (piece->record.count > 1) {
    guard = open_guard(unit, rest, fits);
    for (uint32_t i = 1, offset = 1; i < piece->record.count; i++) {
      store_words(unit, piece->record.items[i], start, offset);
      offset += lanes_of(LLVMTypeOf(piece->record.items[i]));
    }
    close_guard(unit, &guard, NULL, NULL);
  }
  return fits;
}

static LLVMValueRef store_field(Unit *unit, LLVMValueRef rest, const Piece *piece,
                                LLVMValueRef start) {
  LLVMValueRef zero = const_integer(unit->i32, 0);
  LLVMValueRef count = build_op(unit, LLVMAdd, piece->length, piece->padding);
  Loop loop = open_counted_loop(unit, rest, count);
  LLVMValueRef at = loop_variable(unit, &loop, start);
  LLVMValueRef index = build_op(unit, LLVMSub, loop.index,
                                build_select(unit, piece->pads_after, zero, piece->padding));
  LLVMValueRef is_text = build_icmp(unit, LLVMIntULT, index, piece->length);
  LLVMValueRef character =
      build_character(unit, piece->string, build_select(unit, is_text, index, zero));
  character = build_select(unit, is_text, character, const_integer(unit->i32, ' '));
  LLVMValueRef next = build_op_by(unit, LLVMAdd, at, WORDS_IN_A_CHARACTER);
  loop_carry(unit, at, next);
  close_loop(unit, &loop);

  build_before(unit, next);
  Piece record = build_record(unit, "%c", (Values){&character, 1, 1});
  store_record(unit, next, &record, at);
  build_before(unit, rest);
  return has_room(unit, at, 0);
}

// Builds before `rest` what the call does when it has this format. Returns whether all of it fits.
static LLVMValueRef build_print(Unit *unit, LLVMValueRef call, LLVMValueRef rest,
                                const char *format) {
  Pieces pieces = build_pieces(unit, call, rest, format);
  LLVMValueRef words = const_integer(unit->i32, 0), fits = NULL;
  vec_each(piece, &pieces)
    words = build_op(unit, LLVMAdd, words, piece->words);
  LLVMValueRef start =
      LLVMBuildAtomicRMWSyncScope(unit->builder, LLVMAtomicRMWBinOpAdd, buffer_of(unit), words,
                                  LLVMAtomicOrderingMonotonic, sync_scope_id(unit, SpvScopeDevice));
  for (uint32_t i = 0; i < pieces.count; i++) {
    if (i)
      start = build_op(unit, LLVMAdd, start, pieces.items[i - 1].words);
    fits =
        (pieces.items[i].string ? store_field : store_record)(unit, rest, &pieces.items[i], start);
  }
  return fits;
}

// A format that cannot print the arguments is not the one that a defined program passes.
static LLVMValueRef build_choice(Unit *unit, LLVMValueRef call, const Literals *formats) {
  LLVMValueRef fits = const_integer(unit->i1, 0);
  vec_each(format, formats) {
    if (misfit_in(call, format->text))
      continue;
    Guard guard = open_guard(unit, call, build_is_literal(unit, operand(call, 0), format));
    LLVMValueRef rest = LLVMBuildFreeze(unit->builder, fits, "");
    fits = close_guard(unit, &guard, rest, fits);
    build_before(unit, rest);
    LLVMSetOperand(rest, 0, build_print(unit, call, rest, format->text));
    build_before(unit, call);
  }
  return fits;
}

static bool is_printable(Unit *unit, LLVMValueRef call, const Literals *formats) {
  if (unit->options->printf_buffer_size < WORD)
    return unit_error(unit, call, "--printf-buffer-size leaves no room for printf");
  if (!formats->count)
    return unit_error(unit, call, "on Vulkan the format of printf must be a literal");
  vec_each(format, formats)
    if (!misfit_in(call, format->text))
      return true;
  return unit_error(unit, call, "printf cannot print argument %u",
                    misfit_in(call, formats->items[0].text) + 1);
}

static LLVMValueRef lower_call(Unit *unit, LLVMValueRef call, const Callee *callee) {
  (void)callee;
  Literals formats = formats_behind(unit, operand(call, 0));
  if (!is_printable(unit, call, &formats))
    return NULL;
  LLVMValueRef fits = formats.items[0].address == operand(call, 0)
                          ? build_print(unit, call, call, formats.items[0].text)
                          : build_choice(unit, call, &formats);
  return is_integer(LLVMTypeOf(call))
             ? LLVMBuildSExt(unit->builder, LLVMBuildNot(unit->builder, fits, ""), LLVMTypeOf(call),
                             "")
             : LLVMGetUndef(LLVMTypeOf(call));
}

static void mark_printing_kernels(Unit *unit) {
  LLVMValueRef buffer = buffer_of(unit);
  Values printing = roots_reaching(unit, (Values){&buffer, 1, 1});
  Map reaches = {0};
  vec_each(function, &printing)
    map_put_number(&unit->scratch, &reaches, *function, true);
  vec_each(kernel, &unit->records.interface.kernels)
    kernel->prints = map_get_number(&reaches, LLVMGetNamedFunction(unit->module, kernel->name));
}

static LLVMValueRef share_call(Unit *unit, LLVMValueRef call, const Callee *callee) {
  (void)callee;
  return build_shared_print(unit, call, "sprig.print");
}

static PassStatus lower_printf(Unit *unit) {
  if (rewrite_builtin_calls(unit, is_printf, share_call) == PASS_CHANGED)
    analysis_invalidate(unit, NULL, ASPECT_NONE);
  PassStatus status = rewrite_builtin_calls(unit, is_printf, lower_call);
  if (status == PASS_CHANGED)
    mark_printing_kernels(unit);
  return status;
}

const Pass printf_pass = {.name = "printf", .on_module = lower_printf};
