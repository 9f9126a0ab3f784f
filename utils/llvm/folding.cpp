#include "utils/llvm/folding.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/Error.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

bool llvm_has_effects(LLVMValueRef instruction) {
  const auto *subject = unwrap<Instruction>(instruction);
  return subject->isTerminator() || subject->isEHPad() || subject->mayHaveSideEffects();
}

LLVMValueRef llvm_simplify(LLVMValueRef instruction, const LLVMValueRef *operands) {
  auto *subject = unwrap<Instruction>(instruction);
  SmallVector<Value *> values;
  for (LLVMValueRef operand : ArrayRef(operands, subject->getNumOperands()))
    values.push_back(unwrap(operand));
  return wrap(simplifyInstructionWithOperands(subject, values, subject->getDataLayout()));
}

void llvm_fold_terminator(LLVMBasicBlockRef block) { ConstantFoldTerminator(unwrap(block)); }

LLVMValueRef llvm_parse_float(LLVMTypeRef type, const char *text) {
  APFloat value(unwrap(type)->getFltSemantics());
  auto status = expectedToOptional(value.convertFromString(text, APFloat::rmNearestTiesToEven));
  if (!status || *status & APFloat::opOverflow || (*status & APFloat::opInexact && value.isZero()))
    return nullptr;
  return wrap(ConstantFP::get(unwrap(type), value));
}

void llvm_make_strict(LLVMValueRef instruction) {
  unwrap<Instruction>(instruction)->copyFastMathFlags(FastMathFlags());
  unwrap<Instruction>(instruction)->setMetadata(LLVMContext::MD_fpmath, nullptr);
}

const char *llvm_opcode_name(LLVMValueRef instruction) {
  return unwrap<Instruction>(instruction)->getOpcodeName();
}
