// Reads the dependency graph back from the finished module, so that it shows what was written.
#include "emit/emit.h"
#include "spirv/reader.h"

#include <stdlib.h>

static void *emit(Unit *unit, Arena *arena, LLVMValueRef no_function) {
  (void)no_function;
  SpirvModule *module = arena_new(arena, SpirvModule);
  size_t count = 0;
  uint32_t *emitted = emit_module(unit, &count, NULL);
  if (!emitted)
    return module;
  uint32_t *words = arena_copy(arena, emitted, count * sizeof *words);
  free(emitted);
  const char *problem = spirv_read(
      module, words, count, arena_array(arena, uint32_t, spirv_definitions_needed(words, count)));
  if (problem) {
    unit_error(unit, NULL, "internal error: the module is malformed: %s", problem);
    module->count = 0;
  }
  return module;
}

static void print_definition(Arena *arena, const SpirvModule *module, SpirvInstruction definition,
                             FILE *out) {
  if (definition.op == SpvOpTypeForwardPointer) {
    fprintf(out, "  %%%u = OpTypeForwardPointer\n", definition.operands[0]);
    return;
  }
  if (!definition.result)
    return;
  bool *is_id = arena_array(arena, bool, definition.count);
  spirv_find_ids(module, definition, is_id);
  Indices uses = {0};
  if (definition.type)
    vec_push(arena, &uses, definition.type);
  for (uint32_t i = 0; i < definition.count; i++)
    if (is_id[i])
      vec_push(arena, &uses, definition.operands[i]);
  fprintf(out, "  %%%u = Op%s%s", definition.result, definition.entry->name,
          uses.count ? " <-" : "");
  vec_each(use, &uses)
    fprintf(out, " %%%u", *use);
  fputc('\n', out);
}

static void print(Unit *unit, const void *result, FILE *out) {
  const SpirvModule *module = result;
  bool in_function = false;
  if (module->count)
    each_spirv_instruction(instruction, module) {
      if (!in_function)
        print_definition(&unit->scratch, module, instruction, out);
      in_function =
          instruction.op == SpvOpFunction || (in_function && instruction.op != SpvOpFunctionEnd);
    }
}

const Analysis deps_analysis = {.name = "deps",
                                .reads = ASPECT_INSTRUCTIONS,
                                .whole_module = true,
                                .needs_lowering = true,
                                .compute = emit,
                                .print = print};
