// Reads a SPIR-V module (SPIR-V 1.6, section 2.3), and holds launches to its kernels.
#include "module.h"

#include <stdlib.h>
#include <string.h>

// SPIR-V 1.6, section 2.17.
enum { MAX_ID_BOUND = 0x3fffff };

static _Noreturn void malformed(const Module *module, const char *why) {
  fail("%s is malformed: %s", module->path, why);
}

uint32_t word_at(const Module *module, const uint32_t *instruction, uint32_t index) {
  if (index >= length_of(instruction))
    malformed(module, "an instruction lacks an operand");
  return instruction[index];
}

const char *string_at(const Module *module, const uint32_t *instruction, uint32_t index) {
  uint32_t length = length_of(instruction);
  if (index >= length || !memchr(instruction + index, 0, sizeof(uint32_t) * (length - index)))
    malformed(module, "a string has no end");
  return (const char *)(instruction + index);
}

const uint32_t *find_definition(const Module *module, uint32_t id, SpvOp opcode) {
  const uint32_t *definition = id < module->id_bound ? module->definitions[id] : NULL;
  return definition && opcode_of(definition) == opcode ? definition : NULL;
}

const uint32_t *definition_of(const Module *module, uint32_t id, SpvOp opcode) {
  const uint32_t *definition = find_definition(module, id, opcode);
  if (!definition)
    malformed(module, "an id is undefined or of the wrong kind");
  return definition;
}

// Where an instruction that a host looks at has its result id; 0 for the others.
static uint32_t result_position(SpvOp opcode) {
  switch (opcode) {
  case SpvOpString:
  case SpvOpExtInstImport:
  case SpvOpTypeImage:
  case SpvOpTypeSampler:
  case SpvOpTypePointer:
  case SpvOpTypeFunction:
    return 1;
  case SpvOpConstant:
  case SpvOpSpecConstantComposite:
  case SpvOpFunction:
  case SpvOpExtInst:
    return 2;
  default:
    return 0;
  }
}

static void index_definitions(Module *module) {
  module->id_bound = module->words[3];
  if (module->id_bound > MAX_ID_BOUND)
    malformed(module, "its id bound is too large");
  module->definitions = (const uint32_t **)allocate(module->id_bound, sizeof(uint32_t *));
  const uint32_t *end = module->words + module->word_count;
  for (const uint32_t *at = module->words + HEADER_WORDS; at < end; at += length_of(at)) {
    if (!length_of(at) || length_of(at) > (size_t)(end - at))
      malformed(module, "an instruction has a bad length");
    uint32_t position = result_position(opcode_of(at));
    if (!position)
      continue;
    if (word_at(module, at, position) >= module->id_bound)
      malformed(module, "an id is beyond the bound");
    module->definitions[at[position]] = at;
  }
}

const uint32_t *next_instruction(const Module *module, const uint32_t *previous, SpvOp opcode) {
  const uint32_t *at = previous ? previous + length_of(previous) : module->words + HEADER_WORDS;
  for (; at < module->words + module->word_count; at += length_of(at))
    if (opcode_of(at) == opcode)
      return at;
  return NULL;
}

static void read_entry_points(Module *module) {
  for (const uint32_t *at = NULL; (at = next_instruction(module, at, SpvOpEntryPoint));) {
    EntryPoint entry = {string_at(module, at, 3), at[2]};
    if (at[1] != SpvExecutionModelKernel && at[1] != SpvExecutionModelGLCompute)
      continue;
    if (!next_instruction(module, definition_of(module, entry.function, SpvOpFunction),
                          SpvOpFunctionEnd))
      malformed(module, "a function has no end");
    *APPEND(module->entry_points, module->entry_point_count) = entry;
  }
}

Module read_module(const char *path) {
  Bytes bytes = read_file(path);
  Module module = {.path = path, .words = (void *)bytes.data, .word_count = bytes.size / 4};
  if (module.word_count < HEADER_WORDS || module.words[0] != SpvMagicNumber)
    fail("%s is not a SPIR-V module", path);
  if (bytes.size % sizeof(uint32_t))
    malformed(&module, "it ends within a word");
  index_definitions(&module);
  const uint32_t *model = next_instruction(&module, NULL, SpvOpMemoryModel);
  if (!model)
    malformed(&module, "it has no memory model");
  module.for_vulkan = word_at(&module, model, 2) != SpvMemoryModelOpenCL;
  read_entry_points(&module);
  return module;
}

void free_module(Module *module) {
  free((void *)module->words);
  free((void *)module->definitions);
  free(module->entry_points);
}

uint32_t constant_of(const Module *module, uint32_t id) {
  return word_at(module, definition_of(module, id, SpvOpConstant), 3);
}

bool has_spec_id(const Module *module, uint32_t id) {
  for (const uint32_t *at = NULL; (at = next_instruction(module, at, SpvOpDecorate));)
    if (word_at(module, at, 2) == SpvDecorationSpecId && word_at(module, at, 3) == id)
      return true;
  return false;
}

bool has_extension(const Module *module, const char *name) {
  for (const uint32_t *at = NULL; (at = next_instruction(module, at, SpvOpExtension));)
    if (strcmp(string_at(module, at, 1), name) == 0)
      return true;
  return false;
}

static uint32_t *copy_words(uint32_t *to, const uint32_t *from, const uint32_t *end) {
  return mempcpy(to, from, (size_t)(end - from) * sizeof *from);
}

// The first instruction after those with this opcode, which stand together.
static const uint32_t *end_of_all(const Module *module, SpvOp opcode) {
  const uint32_t *end = module->words + HEADER_WORDS;
  for (const uint32_t *at = NULL; (at = next_instruction(module, at, opcode));)
    end = at + length_of(at);
  return end;
}

Bytes with_execution_mode(const Module *module, ExtensionMode added) {
  enum { MODE_WORDS = 3 };
  const uint32_t *from = module->words, *end = from + module->word_count;
  uint32_t extension_words = added.extension ? 2 + (uint32_t)strlen(added.extension) / 4 : 0;
  uint32_t *words =
      allocate(module->word_count + extension_words + (MODE_WORDS * module->entry_point_count),
               sizeof *words);
  uint32_t *to = words;
  const uint32_t *extensions = end_of_all(module, SpvOpCapability);
  const uint32_t *modes = end_of_all(module, SpvOpEntryPoint);
  if (added.extension && extensions <= modes) {
    to = copy_words(to, from, extensions);
    *to = extension_words << SpvWordCountShift | SpvOpExtension;
    memcpy(to + 1, added.extension, strlen(added.extension) + 1);
    to = copy_words(to + extension_words, extensions, from = modes);
    for (size_t i = 0; i < module->entry_point_count; i++) {
      const uint32_t mode[] = {MODE_WORDS << SpvWordCountShift | SpvOpExecutionMode,
                               module->entry_points[i].function, added.mode};
      to = copy_words(to, mode, mode + MODE_WORDS);
    }
  }
  to = copy_words(to, from, end);
  return (Bytes){(unsigned char *)words, (size_t)(to - words) * sizeof *words};
}

const EntryPoint *find_kernel(const Module *module, const char *name) {
  if (!module->entry_point_count)
    fail("%s has no kernel", module->path);
  if (!name && module->entry_point_count > 1)
    fail("%s has %zu kernels; choose one, as in --kernel=%s", module->path,
         module->entry_point_count, module->entry_points[0].name);
  for (size_t i = 0; i < module->entry_point_count; i++)
    if (!name || strcmp(module->entry_points[i].name, name) == 0)
      return &module->entry_points[i];
  fail("%s has no kernel named '%s'", module->path, name);
}

// Such a constant overrides every LocalSize mode (SPIR-V 1.6, section 3.21).
static bool has_specializable_group_size(const Module *module) {
  for (const uint32_t *at = NULL; (at = next_instruction(module, at, SpvOpDecorate));)
    if (word_at(module, at, 2) == SpvDecorationBuiltIn &&
        word_at(module, at, 3) == SpvBuiltInWorkgroupSize)
      return find_definition(module, at[1], SpvOpSpecConstantComposite) != NULL;
  return false;
}

bool required_group_size(const Module *module, const EntryPoint *kernel, size_t size[DIMENSIONS]) {
  for (const uint32_t *at = NULL; (at = next_instruction(module, at, SpvOpExecutionMode));)
    if (word_at(module, at, 2) == SpvExecutionModeLocalSize && at[1] == kernel->function) {
      for (uint32_t d = 0; d < DIMENSIONS; d++)
        size[d] = word_at(module, at, 3 + d);
      return !has_specializable_group_size(module);
    }
  return false;
}

void expect_argument_count(const Launch *launch, size_t count) {
  if (launch->argument_count != count)
    fail("%s takes %zu arguments, not %zu", launch->kernel, count, launch->argument_count);
}

const Argument *expect_argument(const Launch *launch, size_t index, ArgumentKind kind) {
  static const char *const KINDS[] = {[ARGUMENT_VALUE] = "a value",
                                      [ARGUMENT_BUFFER] = "a buffer",
                                      [ARGUMENT_LOCAL] = "local memory",
                                      [ARGUMENT_IMAGE] = "an image",
                                      [ARGUMENT_SAMPLER] = "a sampler"};
  if (index >= launch->argument_count || launch->arguments[index].kind != kind)
    fail("argument %zu of %s must be %s", index, launch->kernel, KINDS[kind]);
  return &launch->arguments[index];
}

void require_group_size(Launch *launch, const size_t size[DIMENSIONS]) {
  bool differs = launch->local[0] && memcmp(launch->local, size, sizeof launch->local) != 0;
  if (differs || !size[0] || !size[1] || !size[2])
    fail("%s requires --local=%zu,%zu,%zu", launch->kernel, size[0], size[1], size[2]);
  memcpy(launch->local, size, sizeof launch->local);
}
