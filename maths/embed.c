// A step of the build: translates the maths library with a Sprig that has none yet, and writes the
// result as the C definition of emit/vulkan/library.h.
//
// usage: sprig-embed LIBRARY.ll OUTPUT.c
#include "emit/vulkan/library.h"
#include "lowering/reserved_names.h"
#include "plugin/sprig.h"
#include "utils/grammar.h"
#include "utils/ir.h"

#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <stdlib.h>

enum { BOUND = 3, HEADER_WORDS = 5 };

const Library maths_library = {0};

static void fail(const char *problem) {
  fprintf(stderr, "sprig-embed: %s\n", problem);
  exit(EXIT_FAILURE);
}

static SprigResult *translate(const char *path) {
  LLVMContextRef llvm = LLVMContextCreate();
  LLVMMemoryBufferRef text;
  LLVMModuleRef module = NULL;
  char *problem = NULL;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path, &text, &problem) ||
      LLVMParseIRInContext(llvm, text, &module, &problem))
    fail(problem);
  SprigOptions *options = sprig_options_create();
  sprig_options_set(options, "target", "vulkan");
  sprig_options_set(options, "spirv-max-version", "1.0"); // so that any module can take it
  sprig_options_set(options, "no-reflection", NULL);
  LLVMGetOrInsertNamedMetadata(module, OWN_MODULE_METADATA, strlen(OWN_MODULE_METADATA));
  SprigResult *result = sprig_translate(module, options);
  if (sprig_result_error(result))
    fail(sprig_result_error(result));
  sprig_options_destroy(options);
  LLVMContextDispose(llvm);
  return result;
}

static void write_array(FILE *out, const char *name, const uint32_t *items, size_t count) {
  fprintf(out, "static const uint32_t %s[] = {", name);
  for (size_t i = 0; i < count; i++)
    fprintf(out, "%s%u,", i % 16 ? "" : "\n", items[i]);
  fputs("};\n", out);
}

static void write_definitions(FILE *out, const uint32_t *words, size_t count) {
  uint32_t *definitions = calloc(words[BOUND], sizeof *definitions);
  if (!definitions)
    fail("out of memory");
  bool in_functions = false;
  for (uint32_t at = HEADER_WORDS; at < count; at += words[at] >> SpvWordCountShift) {
    SpvOp op = (SpvOp)(words[at] & SpvOpCodeMask);
    const char *letters = grammar_by_value(&grammar_instructions, op)->operands;
    const char *result = strchr(letters, 'r');
    in_functions |= op == SpvOpFunction;
    if (result && (!in_functions || op == SpvOpFunction))
      definitions[words[at + 1 + (result - letters)]] = at;
  }
  write_array(out, "definitions", definitions, words[BOUND]);
  free(definitions);
}

static void write_entries(FILE *out, const uint32_t *words, size_t count) {
  fputs("static const LibraryEntry entries[] = {\n", out);
  for (uint32_t at = HEADER_WORDS; at < count; at += words[at] >> SpvWordCountShift) {
    const char *name = (const char *)&words[at + 2];
    if ((words[at] & SpvOpCodeMask) == SpvOpName && starts_with(name, "__sprig_"))
      fprintf(out, "{\"%s\", %u},\n", name, words[at + 1]);
  }
  fputs("};\n", out);
}

int main(int argc, char **argv) {
  if (argc != 3)
    fail("usage: sprig-embed LIBRARY.ll OUTPUT.c");
  SprigResult *result = translate(argv[1]);
  size_t count;
  const uint32_t *words = sprig_result_words(result, &count);
  FILE *out = fopen(argv[2], "w");
  if (!out)
    fail("cannot write the output");
  fputs("#include \"emit/vulkan/library.h\"\n", out);
  write_array(out, "words", words, count);
  write_definitions(out, words, count);
  write_entries(out, words, count);
  fputs("const Library maths_library = {words, definitions, entries, "
        "sizeof entries / sizeof *entries};\n",
        out);
  sprig_result_destroy(result);
  if (fclose(out))
    fail("cannot write the output");
  return EXIT_SUCCESS;
}
