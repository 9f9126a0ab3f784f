// Loads a module, and finds its kernels.
#include "runtime/module.h"

#include <stdlib.h>
#include <string.h>

static _Noreturn void malformed(const Module *module, const char *why) {
  fail("%s is malformed: %s", module->name, why);
}

SpirvInstruction definition_of(const Module *module, uint32_t id, SpvOp opcode) {
  SpirvInstruction definition = spirv_definition(&module->spirv, id);
  if (definition.op != opcode)
    malformed(module, "an id is undefined or of the wrong kind");
  return definition;
}

uint32_t constant_of(const Module *module, uint32_t id) {
  return definition_of(module, id, SpvOpConstant).operands[0];
}

static void read_entry_points(Module *module) {
  bool has_model = false, is_in_function = false;
  each_spirv_instruction(at, &module->spirv) {
    is_in_function = at.op == SpvOpFunction || (is_in_function && at.op != SpvOpFunctionEnd);
    has_model |= at.op == SpvOpMemoryModel;
    if (at.op == SpvOpMemoryModel)
      module->for_vulkan = at.operands[1] != SpvMemoryModelOpenCL;
    else if (at.op == SpvOpEntryPoint && (at.operands[0] == SpvExecutionModelKernel ||
                                          at.operands[0] == SpvExecutionModelGLCompute))
      *APPEND(module->entry_points, module->entry_point_count) = (EntryPoint){
          spirv_string(at, 2), definition_of(module, at.operands[1], SpvOpFunction).result};
  }
  if (!has_model || is_in_function)
    malformed(module, has_model ? "a function has no end" : "it has no memory model");
}

Module load_module(const char *name, Bytes bytes) {
  uint32_t *words = (void *)bytes.data;
  size_t count = bytes.size / sizeof *words;
  Module module = {.name = name};
  const char *problem = spirv_read(&module.spirv, words, count,
                                   allocate(spirv_definitions_needed(words, count), sizeof *words));
  if (!module.spirv.words)
    fail("%s is not a SPIR-V module", name);
  if (bytes.size % sizeof *words)
    malformed(&module, "it ends within a word");
  if (problem)
    malformed(&module, problem);
  read_entry_points(&module);
  return module;
}

void free_module(Module *module) {
  free((void *)module->spirv.words);
  free((void *)module->spirv.definitions);
  free(module->entry_points);
}

bool has_spec_id(const Module *module, uint32_t id) {
  each_spirv_op(at, &module->spirv, SpvOpDecorate)
    if (at.operands[1] == SpvDecorationSpecId && at.operands[2] == id)
      return true;
  return false;
}

bool has_extension(const Module *module, const char *name) {
  each_spirv_op(at, &module->spirv, SpvOpExtension)
    if (strcmp(spirv_string(at, 0), name) == 0)
      return true;
  return false;
}

static uint32_t *copy_words(uint32_t *to, const uint32_t *from, const uint32_t *end) {
  return mempcpy(to, from, (size_t)(end - from) * sizeof *from);
}

// The first instruction after those with this opcode, which stand together.
static const uint32_t *end_of_all(const Module *module, SpvOp opcode) {
  const uint32_t *end = module->spirv.words + SPIRV_HEADER_WORDS;
  each_spirv_op(at, &module->spirv, opcode)
    end = at.operands + at.count;
  return end;
}

Bytes with_execution_mode(const Module *module, ExtensionMode added) {
  enum { MODE_WORDS = 3 };
  const uint32_t *from = module->spirv.words, *end = from + module->spirv.count;
  uint32_t extension_words = added.extension ? 2 + (uint32_t)strlen(added.extension) / 4 : 0;
  uint32_t *words =
      allocate(module->spirv.count + extension_words + (MODE_WORDS * module->entry_point_count),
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
    fail("%s has no kernel", module->name);
  if (!name && module->entry_point_count > 1)
    fail("%s has %zu kernels; choose one, as in --kernel=%s", module->name,
         module->entry_point_count, module->entry_points[0].name);
  for (size_t i = 0; i < module->entry_point_count; i++)
    if (!name || strcmp(module->entry_points[i].name, name) == 0)
      return &module->entry_points[i];
  fail("%s has no kernel named '%s'", module->name, name);
}

// Such a constant overrides every LocalSize mode (SPIR-V 1.6, section 3.21).
static bool has_specializable_group_size(const Module *module) {
  each_spirv_op(at, &module->spirv, SpvOpDecorate)
    if (at.operands[1] == SpvDecorationBuiltIn && at.operands[2] == SpvBuiltInWorkgroupSize)
      return spirv_definition(&module->spirv, at.operands[0]).op == SpvOpSpecConstantComposite;
  return false;
}

bool required_group_size(const Module *module, const EntryPoint *kernel, size_t size[DIMENSIONS]) {
  each_spirv_op(at, &module->spirv, SpvOpExecutionMode)
    if (at.operands[0] == kernel->function && at.operands[1] == SpvExecutionModeLocalSize) {
      for (uint32_t d = 0; d < DIMENSIONS; d++)
        size[d] = at.operands[2 + d];
      return !has_specializable_group_size(module);
    }
  return false;
}
