#include "support.h"

#include "plugin/options.h"
#include "plugin/reader.h"

#include <spirv-tools/libspirv.h>
#include <stdio.h>
#include <stdlib.h>

static void found(const char *problem) {
  fprintf(stderr, "%s\n", problem);
  abort();
}

LLVMModuleRef parse(const char *text) {
  Arena arena = {0};
  Reading reading = {.name = "fuzz", .bytes = text, .size = strlen(text)};
  LLVMModuleRef module = read_module(&arena, LLVMContextCreate(), &reading);
  if (!module)
    found(reading.error);
  arena_free(&arena);
  return module;
}

SprigOptions *choose_options(Choices *choices) {
  static const char *const lists[] = {
      "", "target=vulkan", "spirv-ext=+all;kernel-arg-strings",
      "target=vulkan;physical-storage-buffers;reflect=-;report;fused-fma"};
  const char *list = choose_from(choices, lists);
  SprigOptions *options = sprig_options_create();
  if (options_set_all(options, list, strlen(list)))
    found(list);
  return options;
}

static void validate(const uint32_t *words, size_t count, const SprigOptions *options) {
  static spv_context contexts[2];
  bool vulkan = options->target == API_VULKAN;
  if (!contexts[vulkan])
    contexts[vulkan] = spvContextCreate(vulkan ? SPV_ENV_VULKAN_1_3 : SPV_ENV_UNIVERSAL_1_6);
  spv_diagnostic diagnostic = NULL;
  if (spvValidateBinary(contexts[vulkan], words, count, &diagnostic) != SPV_SUCCESS)
    found(diagnostic->error);
  spvDiagnosticDestroy(diagnostic);
}

void translate_and_check(LLVMModuleRef module, SprigOptions *options, bool must_be_valid) {
  if (getenv("SHOW_IR"))
    LLVMDumpModule(module);
  SprigResult *result = sprig_translate(module, options);
  size_t count;
  const uint32_t *words = sprig_result_words(result, &count);
  if (words && must_be_valid)
    validate(words, count, options);
  if (!words && starts_with(sprig_result_error(result), "fuzz: internal error"))
    found(sprig_result_error(result));
  sprig_result_destroy(result);
  sprig_options_destroy(options);
  LLVMContextDispose(LLVMGetModuleContext(module));
}
