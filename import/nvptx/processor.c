// IR for NVIDIA's GPUs. The facts are from LLVM's "User Guide for NVPTX Back-end".
#include "analysis/kernel_modes.h"
#include "import/dialects.h"
#include "import/nvptx/nvptx.h"
#include "utils/llvm/extras.h"

#include <stdlib.h>

static void require_size(Unit *unit, LLVMValueRef function, const uint32_t *size) {
  if (!state_size(unit, function, GROUP_SIZE, size))
    unit_error(unit, function, "nvvm.reqntid and reqd_work_group_size disagree");
}

// A size may be spread over several annotations, so `sizes` gathers each function's.
static void read_annotation(Unit *unit, Map *sizes, LLVMValueRef function, const char *key,
                            uint64_t value) {
  static const char *const keys[DIMENSIONS] = {"reqntidx", "reqntidy", "reqntidz"};
  static const uint32_t ones[DIMENSIONS] = {1, 1, 1};
  if (strcmp(key, "kernel") == 0 && value == 1)
    LLVMSetFunctionCallConv(function, LLVMPTXKernelCallConv);
  for (unsigned i = 0; i < DIMENSIONS; i++) {
    if (strcmp(key, keys[i]) != 0)
      continue;
    uint32_t *size = map_get(sizes, function);
    size = size ? size : arena_copy(&unit->scratch, ones, sizeof ones);
    size[i] = (uint32_t)value;
    map_put(&unit->scratch, sizes, function, size);
  }
}

// The readers of recent LLVMs upgrade these, but any other module may still have them.
static void read_annotations(Unit *unit) {
  Map sizes = {0};
  Values nodes = named_metadata(&unit->scratch, unit->module, "nvvm.annotations");
  vec_each(node, &nodes) {
    Values parts = metadata_operands(&unit->scratch, *node);
    for (uint32_t i = 1; i + 1 < parts.count && LLVMIsAFunction(parts.items[0]); i += 2)
      if (LLVMIsAConstantInt(parts.items[i + 1]))
        read_annotation(unit, &sizes, parts.items[0], metadata_text(&unit->scratch, parts.items[i]),
                        LLVMConstIntGetZExtValue(parts.items[i + 1]));
  }
  each_function(function, unit->module)
    if (map_get(&sizes, function))
      require_size(unit, function, map_get(&sizes, function));
}

static void read_required_size(Unit *unit, LLVMValueRef function) {
  const char *text = attribute_text(function, "nvvm.reqntid");
  if (!*text)
    return;
  uint32_t size[DIMENSIONS] = {1, 1, 1};
  for (unsigned i = 0; i < DIMENSIONS && *text; i++) {
    char *end;
    size[i] = (uint32_t)strtoul(text, &end, 10);
    text = end + (*end == ',');
  }
  require_size(unit, function, size);
}

// CUDA's atomic functions are relaxed, but clang writes them as seq_cst. No program can rely on
// that, since LLVM's own back end gives every atomicrmw the relaxed instruction.
static void relax_updates(LLVMValueRef function) {
  each_block(block, function)
    each_instruction(at, block)
      if (LLVMIsAAtomicRMWInst(at) &&
          LLVMGetOrdering(at) == LLVMAtomicOrderingSequentiallyConsistent)
        LLVMSetOrdering(at, LLVMAtomicOrderingMonotonic);
}

static bool is_masked_below(LLVMValueRef amount, unsigned width) {
  LLVMValueRef mask = LLVMGetInstructionOpcode(amount) == LLVMAnd ? operand(amount, 1) : amount;
  return LLVMIsAConstantInt(mask) && LLVMConstIntGetZExtValue(mask) < width;
}

// C++ leaves a shift by the width or more undefined, but CUDA programs rely on what PTX does:
// "shift amounts greater than the register width N are clamped to N" (PTX ISA, "shl" and "shr").
static void clamp_shift(Unit *unit, LLVMValueRef shift, LLVMOpcode opcode) {
  LLVMTypeRef type = LLVMTypeOf(shift);
  LLVMValueRef amount = operand(shift, 1), zero = LLVMConstNull(type);
  unsigned width = type == unit->i32 || type == unit->i64 ? LLVMGetIntTypeWidth(type) : 0;
  if (!width || is_masked_below(amount, width))
    return;
  build_before(unit, shift);
  LLVMValueRef fits = build_icmp_to(unit, LLVMIntULT, amount, width);
  LLVMValueRef value = build_op(unit, opcode, operand(shift, 0), amount);
  LLVMValueRef rest =
      opcode == LLVMAShr ? build_op_by(unit, LLVMAShr, operand(shift, 0), width - 1) : zero;
  replace_instruction(shift, build_select(unit, fits, value, rest));
}

static void clamp_shifts(Unit *unit, LLVMValueRef function) {
  each_block(block, function)
    each_instruction_safe(at, block) {
      LLVMOpcode opcode = LLVMGetInstructionOpcode(at);
      if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr)
        clamp_shift(unit, at, opcode);
    }
}

static void prepare(Unit *unit) {
  static const char cuda_flag[] = "nvvm-reflect-ftz"; // which clang sets in CUDA's modules
  bool is_cuda = LLVMGetModuleFlag(unit->module, cuda_flag, strlen(cuda_flag));
  read_annotations(unit);
  each_function(function, unit->module) {
    read_required_size(unit, function);
    if (is_cuda) {
      relax_updates(function);
      clamp_shifts(unit, function);
    }
  }
}

// The architecture is the one that the function was compiled for. No other query is set.
static LLVMValueRef build_reflection(Site *site) {
  size_t length;
  const char *query = LLVMGetNumArgOperands(site->call) == 1 && is_integer(LLVMTypeOf(site->call))
                          ? llvm_constant_string(llvm_strip_casts(operand(site->call, 0)), &length)
                          : NULL;
  if (!query)
    return NULL;
  query = arena_text(&site->unit->scratch, query, length);
  const char *cpu = attribute_text(function_of(site->call), "target-cpu");
  bool is_known = strcmp(query, "__CUDA_ARCH") == 0 && starts_with(cpu, "sm_");
  return const_integer(LLVMTypeOf(site->call),
                       is_known ? 10 * (int64_t)(uint16_t)strtol(cpu + strlen("sm_"), NULL, 10)
                                : 0);
}

static LLVMValueRef build_library_call(Site *site, const char *name) {
  LLVMValueRef value = build_from_table(site, libdevice_formulas, name);
  value = value ? value : build_video_call(site, name);
  return value ? value : build_from_table(site, maths_formulas, name);
}

static LLVMValueRef build_call(Site *site, const char *symbol) {
  char *name = arena_text(&site->unit->scratch, symbol, strlen(symbol));
  if (strcmp(name, "vprintf") == 0)
    return build_vprintf(site);
  if (strcmp(name, "__nvvm_reflect") == 0 || strcmp(name, "llvm.nvvm.reflect") == 0)
    return build_reflection(site);
  if (cut_at(name, "llvm.nvvm.")) {
    cut_at(strstr(name, ".ftz"), ".ftz");
    return build_from_table(site, nvvm_formulas, name);
  }
  cut_at(name, "__nv_");
  LLVMValueRef value = build_library_call(site, name);
  return value || !cut_suffix(name, "f") ? value : build_library_call(site, name);
}

static unsigned warp_size(LLVMValueRef function) {
  (void)function;
  return 32;
}

const Processor nvptx_processor = {
    // Generic, global, none, shared, constant, local and tensor memory.
    .spaces = {SPACE_GENERIC, SPACE_GLOBAL, NO_SPACE, SPACE_LOCAL, SPACE_GENERIC, SPACE_FUNCTION,
               NO_SPACE},
    .scopes = (const ScopeName[]){{"block", SpvScopeWorkgroup}, {"cluster", SpvScopeDevice}, {0}},
    .prepare = prepare,
    .warp_size = warp_size,
    .build_call = build_call,
    .build_assembly = build_inline_ptx,
    .prefixes = {"llvm.nvvm.", "__nv_", "__nvvm_reflect", "vprintf"},
};
