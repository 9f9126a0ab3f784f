// Reads a SPIR-V module, and finds its kernels.
#include "runtime/code.h"

Error malformed(const Code *code, const char *why) {
  return INVALID("%s is malformed: %s", code->name, why);
}

Error find_definition(const Code *code, uint32_t id, SpvOp opcode, SpirvInstruction *definition) {
  *definition = spirv_definition(&code->spirv, id);
  return definition->op == opcode ? NULL
                                  : malformed(code, "an id is undefined or of the wrong kind");
}

Error find_constant(const Code *code, uint32_t id, uint32_t *value) {
  SpirvInstruction constant;
  TRY(find_definition(code, id, SpvOpConstant, &constant));
  *value = constant.operands[0];
  return NULL;
}

static Error add_entry_point(Code *code, SpirvInstruction entry) {
  SpirvInstruction function;
  TRY(find_definition(code, entry.operands[1], SpvOpFunction, &function));
  return APPEND(code->entry_points, code->entry_point_count,
                (EntryPoint){spirv_string(entry, 2), function.result});
}

static Error read_entry_points(Code *code) {
  bool has_model = false, is_in_function = false;
  each_spirv_instruction(at, &code->spirv) {
    is_in_function = at.op == SpvOpFunction || (is_in_function && at.op != SpvOpFunctionEnd);
    has_model |= at.op == SpvOpMemoryModel;
    if (at.op == SpvOpMemoryModel)
      code->api = at.operands[1] == SpvMemoryModelOpenCL ? SPRIG_OPENCL : SPRIG_VULKAN;
    else if (at.op == SpvOpEntryPoint && (at.operands[0] == SpvExecutionModelKernel ||
                                          at.operands[0] == SpvExecutionModelGLCompute))
      TRY(add_entry_point(code, at));
  }
  if (!has_model || is_in_function)
    return malformed(code, has_model ? "a function has no end" : "it has no memory model");
  return NULL;
}

bool starts_like_spirv(Bytes bytes) {
  uint32_t magic = 0;
  if (bytes.size >= sizeof magic)
    memcpy(&magic, bytes.data, sizeof magic);
  return magic == SpvMagicNumber || __builtin_bswap32(magic) == SpvMagicNumber;
}

Error read_code(Code *code, const char *name, Bytes bytes) {
  size_t count = bytes.size / sizeof(uint32_t);
  if (!(code->name = strdup(name)))
    return out_of_memory();
  TRY(ALLOCATE(code->words, count));
  if (count)
    memcpy(code->words, bytes.data, count * sizeof(uint32_t));
  TRY(ALLOCATE(code->definitions, spirv_definitions_needed(code->words, count)));
  const char *problem = spirv_read(&code->spirv, code->words, count, code->definitions);
  if (!code->spirv.words)
    return INVALID("%s is not a SPIR-V module", name);
  if (bytes.size % sizeof(uint32_t))
    return malformed(code, "it ends within a word");
  return problem ? malformed(code, problem) : read_entry_points(code);
}

void free_code(Code *code) {
  free(code->name);
  free(code->words);
  free(code->definitions);
  free(code->entry_points);
}

const SprigError *sprig_spirv_api(const char *name, const void *bytes, size_t size,
                                  SprigDeviceApi *api) {
  Code code = {0};
  Error error = read_code(&code, name, (Bytes){bytes, size});
  *api = code.api;
  free_code(&code);
  return error;
}

bool has_spec_id(const Code *code, uint32_t id) {
  each_spirv_op(at, &code->spirv, SpvOpDecorate)
    if (at.operands[1] == SpvDecorationSpecId && at.operands[2] == id)
      return true;
  return false;
}

bool has_extension(const Code *code, const char *name) {
  each_spirv_op(at, &code->spirv, SpvOpExtension)
    if (strcmp(spirv_string(at, 0), name) == 0)
      return true;
  return false;
}

static uint32_t *copy_words(uint32_t *to, const uint32_t *from, const uint32_t *end) {
  return mempcpy(to, from, (size_t)(end - from) * sizeof *from);
}

// The first instruction after those with this opcode, which stand together.
static const uint32_t *end_of_all(const Code *code, SpvOp opcode) {
  const uint32_t *end = code->spirv.words + SPIRV_HEADER_WORDS;
  each_spirv_op(at, &code->spirv, opcode)
    end = at.operands + at.count;
  return end;
}

uint32_t *with_execution_mode(const Code *code, ExtensionMode added, size_t *size) {
  enum { MODE_WORDS = 3 };
  const uint32_t *from = code->spirv.words, *end = from + code->spirv.count;
  uint32_t extension_words = added.extension ? 2 + (uint32_t)strlen(added.extension) / 4 : 0;
  uint32_t *words = allocate(
      code->spirv.count + extension_words + (MODE_WORDS * code->entry_point_count), sizeof *words);
  if (!words)
    return NULL;
  uint32_t *to = words;
  const uint32_t *extensions = end_of_all(code, SpvOpCapability);
  const uint32_t *modes = end_of_all(code, SpvOpEntryPoint);
  if (added.extension && extensions <= modes) {
    to = copy_words(to, from, extensions);
    *to = extension_words << SpvWordCountShift | SpvOpExtension;
    memcpy(to + 1, added.extension, strlen(added.extension) + 1);
    to = copy_words(to + extension_words, extensions, from = modes);
    for (size_t i = 0; i < code->entry_point_count; i++) {
      const uint32_t mode[] = {MODE_WORDS << SpvWordCountShift | SpvOpExecutionMode,
                               code->entry_points[i].function, added.mode};
      to = copy_words(to, mode, mode + MODE_WORDS);
    }
  }
  to = copy_words(to, from, end);
  *size = (size_t)(to - words) * sizeof *words;
  return words;
}

// Such a constant overrides every LocalSize mode (SPIR-V 1.6, section 3.21).
static bool has_specializable_group_size(const Code *code) {
  each_spirv_op(at, &code->spirv, SpvOpDecorate)
    if (at.operands[1] == SpvDecorationBuiltIn && at.operands[2] == SpvBuiltInWorkgroupSize)
      return spirv_definition(&code->spirv, at.operands[0]).op == SpvOpSpecConstantComposite;
  return false;
}

void find_required_size(const Code *code, const EntryPoint *kernel, size_t size[DIMENSIONS]) {
  each_spirv_op(at, &code->spirv, SpvOpExecutionMode)
    if (at.operands[0] == kernel->function && at.operands[1] == SpvExecutionModeLocalSize) {
      bool is_fixed = !has_specializable_group_size(code);
      for (uint32_t d = 0; is_fixed && d < DIMENSIONS; d++)
        size[d] = at.operands[2 + d];
      return;
    }
}
