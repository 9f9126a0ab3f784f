// Reads a module's sections in order (SPIR-V, "Logical Layout of a Module").
#include "import/spirv/importer.h"
#include "utils/llvm/extras.h"

#include <stdlib.h>

bool is_spirv(const void *bytes, size_t size) {
  uint32_t magic = 0;
  if (size >= sizeof magic)
    memcpy(&magic, bytes, sizeof magic);
  return magic == SpvMagicNumber || magic == __builtin_bswap32(SpvMagicNumber);
}

static void read_capability(Importer *r) {
  SpvCapability capability = word_at(r, 0);
  r->can_link |= capability == SpvCapabilityLinkage;
  // These change what plain instructions mean.
  if (capability == SpvCapabilityVectorComputeINTEL ||
      capability == SpvCapabilityFunctionFloatControlINTEL)
    reject(r, "the capability %s is not supported",
           grammar_by_value(&grammar_capabilities, capability)->name);
}

static SpirvInstruction find_memory_model(Importer *r) {
  each_spirv_op(model, &r->module, SpvOpMemoryModel) {
    SpvAddressingModel addressing = model.operands[0];
    if (model.operands[1] != SpvMemoryModelOpenCL)
      reject(r, "this is a shader; Sprig reads only OpenCL's SPIR-V");
    if (addressing != SpvAddressingModelPhysical32 && addressing != SpvAddressingModelPhysical64)
      reject(r, "OpenCL has no addressing model %u", addressing);
    return model;
  }
  reject(r, "the module is truncated or damaged: it has no OpMemoryModel");
}

// What comes before the types. Returns whether the instruction is of that kind.
static bool read_preamble(Importer *r, SpirvInstruction *source) {
  switch (r->at.op) {
  case SpvOpCapability:
    read_capability(r);
    return true;
  case SpvOpEntryPoint:
    read_entry_point(r);
    return true;
  case SpvOpExecutionMode:
  case SpvOpExecutionModeId:
    vec_push(&r->unit->arena, &r->modes, r->at);
    return true;
  case SpvOpSource:
    *source = r->at;
    return true;
  case SpvOpString:
    if (starts_with(spirv_string(r->at, 0), "kernel_arg_type.") ||
        starts_with(spirv_string(r->at, 0), "kernel_arg_type_qual."))
      vec_push(&r->unit->arena, &r->argument_strings, spirv_string(r->at, 0));
    return true;
  case SpvOpName:
  case SpvOpDecorate:
  case SpvOpDecorateString:
  case SpvOpGroupDecorate:
    read_annotation(r);
    return true;
  case SpvOpExtension:
  case SpvOpExtInstImport:
  case SpvOpMemoryModel:
  case SpvOpSourceContinued:
  case SpvOpSourceExtension:
  case SpvOpModuleProcessed:
  case SpvOpDecorationGroup:
  case SpvOpDecorateId: // a kernel's are hints: alignments, bounds and alias scopes
  case SpvOpMemberName:
  case SpvOpMemberDecorate:
  case SpvOpMemberDecorateString:
  case SpvOpGroupMemberDecorate:
  case SpvOpAsmTargetINTEL: // these are read with what uses them, or what they continue
  case SpvOpAsmINTEL:
  case SpvOpTypeStructContinuedINTEL:
  case SpvOpConstantCompositeContinuedINTEL:
  case SpvOpSpecConstantCompositeContinuedINTEL:
    return true;
  default:
    return false;
  }
}

// Stops at the first function. See constants.c for why there is one already.
static SpirvInstruction read_globals(Importer *r) {
  Unit *unit = r->unit;
  LLVMTypeRef signature = LLVMFunctionType(LLVMVoidTypeInContext(unit->llvm), NULL, 0, false);
  LLVMValueRef workshop = LLVMAddFunction(unit->module, "", signature);
  r->body.function = workshop;
  LLVMPositionBuilderAtEnd(r->builder, LLVMAppendBasicBlockInContext(unit->llvm, workshop, ""));
  SpirvInstruction source = {0}, next = {0};
  while (next = spirv_next(&r->module, next), r->at = in_full(r, next),
         next.start && next.op != SpvOpFunction)
    if (!is_remark(r, next) && !read_preamble(r, &source) && !read_global(r) && !read_type(r))
      reject(r, "it is not supported outside a function");
  LLVMClearInsertionPosition(r->builder);
  LLVMDeleteFunction(workshop);
  return source;
}

// Only opcodes and lengths are needed to find the functions, and to see that the last one ends.
static void declare_functions(Importer *r, const uint32_t *word) {
  bool is_open = false;
  for (; word && word < r->module.words + r->module.count; word += *word >> SpvWordCountShift) {
    SpvOp op = *word & SpvOpCodeMask;
    is_open = op == SpvOpFunction || (is_open && op != SpvOpFunctionEnd);
    if (op == SpvOpFunction && !r->request->kernels_only &&
        !map_find(&r->merged_wrappers, word[2]).number)
      function_named(r, word[2]);
  }
  if (is_open)
    reject(r, "the module is truncated: a function has no end");
}

// A module that was cut between two functions still decorates the missing ones.
static void check_exports(Importer *r) {
  for (SpirvInstruction at = {0};
       at = spirv_next(&r->module, at), at.start && at.op != SpvOpFunction;)
    if (at.op == SpvOpDecorate && at.operands[1] == SpvDecorationLinkageAttributes &&
        !r->module.definitions[at.operands[0]])
      reject(r, "the module is truncated or damaged: '%.80s' is never defined",
             spirv_string(at, 2));
}

// Without ContractionOff a driver may fuse any multiply and add (SPIR-V, "Execution Mode"). A
// function that is exported may yet be linked to a kernel with that mode.
static bool may_contract(const Importer *r) {
  vec_each(mode, &r->modes)
    if (mode->operands[1] == SpvExecutionModeContractionOff)
      return false;
  return r->request->kernels_only;
}

static void drop_unused_builtins(Importer *r) {
  Values unused = {0};
  each_function(function, r->unit->module)
    if (!LLVMGetFirstUse(function) && map_get(&r->builtins, function))
      vec_push(&r->unit->scratch, &unused, function);
  llvm_delete_globals(unused.items, unused.count);
}

static void open_unit(Importer *r, LLVMContextRef context, SpirvInstruction memory_model) {
  static const SprigOptions options; // the helpers that build IR read none
  LLVMModuleRef module = r->outcome->module = LLVMModuleCreateWithNameInContext("", context);
  LLVMSetTarget(module, memory_model.operands[0] == SpvAddressingModelPhysical64
                            ? "spir64-unknown-unknown"
                            : "spir-unknown-unknown");
  unit_open(r->unit, module, &options, NULL);
  r->builder = r->unit->builder;
}

static void read_module(Importer *r, LLVMContextRef context) {
  enum { VERSION_WORD = 1, FIRST_VERSION = 0x10000, LAST_VERSION = 0x10600 };
  uint32_t version = r->module.words[VERSION_WORD];
  if (version < FIRST_VERSION || version > LAST_VERSION)
    reject(r, "this is SPIR-V %u.%u, and Sprig reads 1.0 to 1.6", version >> 16,
           version >> 8 & 0xFF);
  SpirvInstruction memory_model = find_memory_model(r);
  open_unit(r, context, memory_model);
  vec_each(value, &r->request->values)
    map_entry(&r->unit->arena, &r->spec_values, value->id + UINT64_C(1))->pointer = value;
  check_exports(r);
  describe_module(r, read_globals(r), memory_model);
  const uint32_t *first_function = r->at.start;
  r->at = (SpirvInstruction){0};
  if (!r->kernels.count && !r->can_link) // SPIR-V, "Universal Validation Rules"
    reject(r, "the module is truncated or damaged: it has no kernel, and cannot be linked");
  if (r->request->lists_only)
    return;
  r->may_contract = may_contract(r);
  declare_kernels(r);
  declare_functions(r, first_function);
  for (uint32_t i = 0; i < r->bodies.count; i++) // reading one may declare others
    read_body(r, r->bodies.items[i]);
  r->body = (Body){0};
  finish_lines(r);
  describe_kernels(r);
  drop_unused_builtins(r);
}

static void read_or_reject(Importer *r, LLVMContextRef context) {
  if (!setjmp(r->on_error))
    read_module(r, context);
}

// Only the pages that get used take memory, however large the bound on ids is.
static void *zeroed(size_t count, size_t size) {
  void *memory = calloc(count + 1, size);
  if (!memory)
    llvm_out_of_memory();
  return memory;
}

SpirvOutcome import_spirv(Arena *arena, LLVMContextRef context, const void *bytes, size_t size,
                          const SpirvRequest *request) {
  enum { BASE_BUDGET = 1 << 22, BUDGET_FOR_A_WORD = 64 };
  SpirvOutcome outcome = {0};
  if (!is_spirv(bytes, size) || size % sizeof(uint32_t) ||
      size < SPIRV_HEADER_WORDS * sizeof(uint32_t))
    return (SpirvOutcome){.error = is_spirv(bytes, size) ? "the module is truncated"
                                                         : "this is not a SPIR-V module"};
  size_t count = size / sizeof(uint32_t);
  uint32_t *words = memcpy(checked_realloc(NULL, size), bytes, size);
  size_t bound = spirv_definitions_needed(words, count);
  uint32_t *definitions = zeroed(bound, sizeof *definitions);
  Unit unit = {0};
  Importer r = {&unit,
                .request = request,
                .outcome = &outcome,
                .outcome_arena = arena,
                .entries = zeroed(bound, sizeof(Entry)),
                .budget = BASE_BUDGET + (uint64_t)BUDGET_FOR_A_WORD * count};
  const char *problem = spirv_read(&r.module, words, count, definitions);
  if (problem)
    outcome.error = arena_printf(arena, "the module is truncated or damaged: %s", problem);
  else
    read_or_reject(&r, context);
  finish_lines(&r);
  if (outcome.module)
    unit_close(&unit);
  if (outcome.module && outcome.error) {
    LLVMDisposeModule(outcome.module);
    outcome.module = NULL;
  }
  free(r.entries);
  free(definitions);
  free(words);
  return outcome;
}
