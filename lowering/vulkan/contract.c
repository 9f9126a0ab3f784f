// Fuses the multiplies and adds that may be fused. Vulkan's one switch, NoContraction, also governs
// reassociation, so a driver cannot be told that it may do the one and not the other.
//
// This runs before any expansion, whose own steps must round as they are written.
#include "analysis/precision.h"
#include "lowering/build/values.h"
#include "lowering/vulkan/passes.h"
#include "utils/llvm/folding.h"

// How clang records -cl-mad-enable, which -cl-fast-relaxed-math implies. --exact removes it.
static bool enables_mad(LLVMValueRef function) {
  return strcmp(attribute_text(function, "less-precise-fpmad"), "true") == 0;
}

static bool is_fusable_product(LLVMValueRef value, LLVMValueRef sum) {
  return LLVMGetInstructionOpcode(value) == LLVMFMul &&
         LLVMGetFastMathFlags(value) & LLVMFastMathAllowContract &&
         !LLVMGetNextUse(LLVMGetFirstUse(value)) &&
         LLVMGetInstructionParent(value) == LLVMGetInstructionParent(sum);
}

static bool fuse(Unit *unit, LLVMValueRef sum, bool subtracts) {
  unsigned place = !is_fusable_product(operand(sum, 0), sum);
  LLVMValueRef product = operand(sum, place);
  if (!is_fusable_product(product, sum) || float_width_index(LLVMTypeOf(sum)) < 0)
    return false;
  LLVMFastMathFlags flags = LLVMGetFastMathFlags(sum) & LLVMGetFastMathFlags(product);
  if (!(flags & LLVMFastMathAllowContract) || flags & LLVMFastMathAllowReassoc)
    return false; // with both, the driver is free to choose
  build_before(unit, sum);
  LLVMValueRef terms[] = {operand(product, 0), operand(product, 1), operand(sum, !place)};
  LLVMValueRef *negated = &terms[place ? 1 : 2];
  if (subtracts)
    *negated = LLVMBuildFNeg(unit->builder, *negated, "");
  LLVMValueRef fused = build_intrinsic(unit, "llvm.fmuladd", LLVMTypeOf(sum), terms, 3);
  LLVMSetFastMathFlags(fused, flags);
  replace_instruction(sum, fused);
  LLVMInstructionEraseFromParent(product);
  return true;
}

static bool adds_or_multiplies(LLVMOpcode opcode) {
  return opcode == LLVMFAdd || opcode == LLVMFSub || opcode == LLVMFMul;
}

static bool allow_contraction(LLVMValueRef instruction, LLVMOpcode opcode) {
  LLVMFastMathFlags flags = fast_math_flags(instruction);
  if (!adds_or_multiplies(opcode) && !(flags & LLVMFastMathAllowReassoc))
    return false;
  LLVMSetFastMathFlags(instruction, flags | LLVMFastMathAllowContract);
  return true;
}

static bool clear_flags(LLVMValueRef instruction, LLVMFastMathFlags unwanted) {
  LLVMFastMathFlags flags = LLVMGetFastMathFlags(instruction);
  if (!(flags & unwanted))
    return false;
  llvm_make_strict(instruction); // since setting flags clears none
  LLVMSetFastMathFlags(instruction, flags & ~unwanted);
  return true;
}

static bool forbid_contraction(Unit *unit, LLVMValueRef instruction, LLVMOpcode opcode) {
  if (adds_or_multiplies(opcode))
    return clear_flags(instruction, LLVMFastMathAllowContract);
  if (opcode != LLVMCall || intrinsic_of(instruction) != INTRINSIC_fmuladd)
    return false;
  build_before(unit, instruction);
  LLVMValueRef product =
      LLVMBuildFMul(unit->builder, operand(instruction, 0), operand(instruction, 1), "");
  replace_instruction(instruction,
                      LLVMBuildFAdd(unit->builder, product, operand(instruction, 2), ""));
  return true;
}

// These stop fast maths at one value, but a driver never sees them in private memory.
static bool is_fence(LLVMValueRef value) {
  if (LLVMIsALoadInst(value) || LLVMIsAStoreInst(value))
    return LLVMGetVolatile(value);
  return LLVMIsACallInst(value) && intrinsic_of(value) == INTRINSIC_arithmetic_fence;
}

static bool meets_fence(LLVMValueRef instruction) {
  for (unsigned i = 0, count = (unsigned)LLVMGetNumOperands(instruction); i < count; i++)
    if (is_fence(operand(instruction, i)))
      return true;
  each_use(use, instruction)
    if (is_fence(LLVMGetUser(use)))
      return true;
  return false;
}

static bool respect_fences(LLVMValueRef instruction, LLVMOpcode opcode) {
  bool rearranges = adds_or_multiplies(opcode) ||
                    (opcode == LLVMCall && intrinsic_of(instruction) == INTRINSIC_fmuladd);
  return rearranges && LLVMGetFastMathFlags(instruction) & LLVMFastMathAllowReassoc &&
         meets_fence(instruction) && clear_flags(instruction, LLVMFastMathAllowReassoc);
}

static PassStatus contract(Unit *unit, LLVMValueRef function) {
  Contraction choice = (Contraction)unit->options->contraction;
  bool anywhere = (choice == CONTRACT_FAST && !unit->has_exact_outputs) || enables_mad(function);
  bool changed = false;
  each_block(block, function)
    each_instruction_safe(instruction, block) {
      LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
      changed |= respect_fences(instruction, opcode);
      if (choice == CONTRACT_OFF) {
        changed |= forbid_contraction(unit, instruction, opcode);
        continue;
      }
      changed |= anywhere && allow_contraction(instruction, opcode);
      if (opcode == LLVMFAdd || opcode == LLVMFSub)
        changed |= fuse(unit, instruction, opcode == LLVMFSub);
    }
  return changed_if(changed);
}

const Pass contract_pass = {.name = "contract", .keeps = ASPECT_BLOCKS, .on_function = contract};
