// A step of the build: translates the maths library with a Sprig that has none yet, and writes the
// result as the C definition of emit/vulkan/library.h.
//
// usage: sprig-embed LIBRARY.ll OUTPUT.c
#include "emit/vulkan/library.h"
#include "import/reserved_names.h"
#include "plugin/sprig.h"
#include "utils/llvm/ir.h"

#include <llvm-c/IRReader.h>
#include <stdio.h>
#include <stdlib.h>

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
  sprig_options_set(options, "reflect", "-"); // so that loops get their shortcut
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

static SpirvModule read_module(const SprigResult *result) {
  size_t count;
  uint32_t *words = (uint32_t *)sprig_result_words(result, &count); // in this machine's byte order
  uint32_t *definitions = calloc(spirv_definitions_needed(words, count), sizeof *definitions);
  SpirvModule module = {0};
  const char *problem =
      definitions ? spirv_read(&module, words, count, definitions) : "out of memory";
  if (problem)
    fail(problem);
  return module;
}

static void write_entries(FILE *out, const SpirvModule *module) {
  fputs("static const LibraryEntry entries[] = {\n", out);
  each_spirv_op(name, module, SpvOpName)
    if (starts_with(spirv_string(name, 1), "__sprig_"))
      fprintf(out, "{\"%s\", %u},\n", spirv_string(name, 1), name.operands[0]);
  fputs("};\n", out);
}

static size_t first_function(const SpirvModule *module) {
  each_spirv_op(function, module, SpvOpFunction)
    return (size_t)(function.start - module->words);
  return module->count;
}

int main(int argc, char **argv) {
  if (argc != 3)
    fail("usage: sprig-embed LIBRARY.ll OUTPUT.c");
  SprigResult *result = translate(argv[1]);
  SpirvModule module = read_module(result);
  FILE *out = fopen(argv[2], "w");
  if (!out)
    fail("cannot write the output");
  fputs("#include \"emit/vulkan/library.h\"\n", out);
  write_array(out, "words", module.words, module.count);
  write_array(out, "definitions", module.definitions, module.bound);
  write_entries(out, &module);
  fprintf(out,
          "const Library maths_library = {{words, %zu, %u, definitions}, %zu, entries, "
          "sizeof entries / sizeof *entries};\n",
          module.count, module.bound, first_function(&module));
  free((void *)module.definitions);
  sprig_result_destroy(result);
  if (fclose(out))
    fail("cannot write the output");
  return EXIT_SUCCESS;
}
