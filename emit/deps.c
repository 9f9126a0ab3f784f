// Reads the dependency graph back from the finished module, so that it shows what was written.
#include "emit/emit.h"
#include "emit/words.h"

#include <stdlib.h>

enum { HEADER_WORDS = 5 };

static void *emit(Unit *unit, Arena *arena, LLVMValueRef no_function) {
  (void)no_function;
  Operands *binary = arena_new(arena, Operands);
  uint32_t *words = emit_module(unit, &binary->count, NULL);
  binary->items = arena_copy(arena, words, binary->count * sizeof *words);
  free(words);
  return binary;
}

static void print_definition(const GrammarEntry *entry, Operands operands, FILE *out) {
  const char *letter = entry->operands;
  bool is_forward = entry->value == SpvOpTypeForwardPointer;
  size_t result = *letter == 't';
  if (letter[result] != 'r' && !is_forward)
    return;
  fprintf(out, "  %%%u = Op%s", operands.items[result], entry->name);
  const char *separator = " <- ";
  for (size_t i = 0; i < operands.count && *letter && !is_forward; i++) {
    if (*letter == 't' || *letter == 'i') {
      fprintf(out, "%s%%%u", separator, operands.items[i]);
      separator = " ";
    }
    // OpSpecConstantOp's operands are ids, but the grammar does not list them.
    if (entry->value == SpvOpSpecConstantOp && *letter == 'l')
      letter = "i*";
    else if (letter[1] != '*')
      letter += 1 + (letter[1] == '?');
  }
  fputc('\n', out);
}

static void print(Unit *unit, const void *result, FILE *out) {
  (void)unit;
  const Operands *binary = result;
  bool in_function = false;
  for (size_t at = HEADER_WORDS; at < binary->count;) {
    SpvOp op = binary->items[at] & SpvOpCodeMask;
    size_t count = binary->items[at] >> SpvWordCountShift;
    if (!in_function)
      print_definition(grammar_by_value(&grammar_instructions, op),
                       (Operands){binary->items + at + 1, count - 1}, out);
    in_function = op == SpvOpFunction || (in_function && op != SpvOpFunctionEnd);
    at += count;
  }
}

const Analysis deps_analysis = {.name = "deps",
                                .reads = ASPECT_INSTRUCTIONS,
                                .whole_module = true,
                                .needs_lowering = true,
                                .compute = emit,
                                .print = print};
