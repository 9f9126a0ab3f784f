#include "utils/llvm_extras.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/KnownBits.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

void llvm_out_of_memory(void) { report_bad_alloc_error("Sprig ran out of memory"); }

void llvm_set_default_data_layout(LLVMModuleRef module) {
  unwrap(module)->setDataLayout(unwrap(module)->getTargetTriple().computeDataLayout());
}

void llvm_delete_globals(const LLVMValueRef *globals, unsigned count) {
  for (LLVMValueRef global : ArrayRef(globals, count)) {
    if (auto *function = dyn_cast<Function>(unwrap(global)))
      function->dropAllReferences();
    else
      unwrap<User>(global)->dropAllReferences();
  }
  for (LLVMValueRef global : ArrayRef(globals, count)) {
    unwrap<GlobalValue>(global)->removeDeadConstantUsers();
    unwrap<GlobalValue>(global)->eraseFromParent();
  }
}

LLVMValueRef llvm_move_function(LLVMValueRef old, LLVMTypeRef type) {
  auto *from = unwrap<Function>(old);
  Function *to =
      Function::Create(unwrap<FunctionType>(type), from->getLinkage(), from->getAddressSpace());
  from->getParent()->getFunctionList().insertAfter(from->getIterator(), to);
  to->copyAttributesFrom(from);
  to->setAttributes(
      AttributeList::get(to->getContext(), from->getAttributes().getFnAttrs(), {}, {}));
  to->copyMetadata(from, 0);
  from->clearMetadata();
  to->takeName(from);
  to->splice(to->begin(), from);
  return wrap(to);
}

LLVMBasicBlockRef llvm_split_block_before(LLVMValueRef instruction) {
  auto *first = unwrap<Instruction>(instruction);
  return wrap(first->getParent()->splitBasicBlockBefore(first));
}

void llvm_delete_blocks(const LLVMBasicBlockRef *blocks, unsigned count) {
  for (LLVMBasicBlockRef block : ArrayRef(blocks, count))
    for (BasicBlock *successor : successors(unwrap(block)))
      for (PHINode &phi : successor->phis())
        phi.removeIncomingValue(unwrap(block), /*DeletePHIIfEmpty=*/false);
  for (LLVMBasicBlockRef block : ArrayRef(blocks, count))
    unwrap(block)->dropAllReferences();
  for (LLVMBasicBlockRef block : ArrayRef(blocks, count))
    unwrap(block)->eraseFromParent();
}

LLVMBasicBlockRef llvm_block_of_use(LLVMUseRef use) {
  auto *user = cast<Instruction>(unwrap(use)->getUser());
  auto *phi = dyn_cast<PHINode>(user);
  return wrap(phi ? phi->getIncomingBlock(*unwrap(use)) : user->getParent());
}

void llvm_set_use(LLVMUseRef use, LLVMValueRef value) { unwrap(use)->set(unwrap(value)); }

void llvm_take_name(LLVMValueRef value, LLVMValueRef from) {
  unwrap(value)->takeName(unwrap(from));
}

LLVMValueRef llvm_const_splat(LLVMTypeRef type, LLVMValueRef scalar) {
  auto *vector = dyn_cast<VectorType>(unwrap(type));
  return vector
             ? wrap(ConstantVector::getSplat(vector->getElementCount(), unwrap<Constant>(scalar)))
             : scalar;
}

LLVMValueRef llvm_declare_intrinsic(LLVMModuleRef module, unsigned id, LLVMTypeRef type) {
  auto *signature = unwrap<FunctionType>(type);
  return wrap(Intrinsic::getOrInsertDeclaration(unwrap(module), id, signature->getReturnType(),
                                                signature->params()));
}

LLVMValueRef llvm_get_metadata(LLVMValueRef value, const char *kind) {
  auto *instruction = dyn_cast<Instruction>(unwrap(value));
  MDNode *node =
      instruction ? instruction->getMetadata(kind) : unwrap<GlobalObject>(value)->getMetadata(kind);
  return node ? wrap(MetadataAsValue::get(node->getContext(), node)) : nullptr;
}

LLVMTypeRef llvm_contained_type(LLVMTypeRef type, unsigned index) {
  return wrap(unwrap(type)->getContainedType(index));
}

const char *llvm_intrinsic_base_name(unsigned id) { return Intrinsic::getBaseName(id).data(); }

LLVMValueRef llvm_clone_function(LLVMValueRef function) {
  ValueToValueMapTy copies;
  return wrap(CloneFunction(unwrap<Function>(function), copies));
}

LLVMValueRef llvm_expression_as_instruction(LLVMValueRef expression) {
  return wrap(unwrap<ConstantExpr>(expression)->getAsInstruction());
}

LLVMValueRef llvm_clone_with_type(LLVMValueRef instruction, LLVMTypeRef type) {
  Instruction *clone = unwrap<Instruction>(instruction)->clone();
  clone->mutateType(unwrap(type));
  return wrap(clone);
}

unsigned llvm_known_trailing_zeros(LLVMModuleRef module, LLVMValueRef value) {
  return computeKnownBits(unwrap(value), unwrap(module)->getDataLayout()).countMinTrailingZeros();
}

uint64_t llvm_known_maximum(LLVMModuleRef module, LLVMValueRef value) {
  KnownBits bits = computeKnownBits(unwrap(value), unwrap(module)->getDataLayout());
  return bits.getMaxValue().getLimitedValue();
}

char *llvm_print_operand(LLVMValueRef value) {
  std::string text;
  raw_string_ostream stream(text);
  unwrap(value)->printAsOperand(stream, /*PrintType=*/false);
  return LLVMCreateMessage(text.c_str());
}
