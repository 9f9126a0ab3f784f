// usage: mutate IN.bc SEED
// Prints the module after a few of LLVM's random mutations. Fails if they have made it invalid.
#include <llvm/FuzzMutate/IRMutator.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <random>

using namespace llvm;

static IRMutator makeMutator() {
  std::vector<TypeGetter> types = {Type::getInt1Ty,  Type::getInt8Ty, Type::getInt32Ty,
                                   Type::getInt64Ty, Type::getHalfTy, Type::getFloatTy,
                                   Type::getDoubleTy};
  for (unsigned bits : {3, 24, 128})
    types.emplace_back([=](LLVMContext &llvm) { return Type::getIntNTy(llvm, bits); });
  for (unsigned lanes : {1, 3, 5})
    types.emplace_back(
        [=](LLVMContext &llvm) { return FixedVectorType::get(Type::getInt16Ty(llvm), lanes); });
  std::vector<std::unique_ptr<IRMutationStrategy>> ways;
  ways.push_back(std::make_unique<InjectorIRStrategy>(InjectorIRStrategy::getDefaultOps()));
  ways.push_back(std::make_unique<InstModificationIRStrategy>());
  ways.push_back(std::make_unique<InsertFunctionStrategy>());
  ways.push_back(std::make_unique<InsertCFGStrategy>());
  ways.push_back(std::make_unique<InsertPHIStrategy>());
  ways.push_back(std::make_unique<SinkInstructionStrategy>());
  ways.push_back(std::make_unique<ShuffleBlockStrategy>());
  return {std::move(types), std::move(ways)};
}

// The mutator declares functions named f. Vulkan has no imports, so give them bodies.
static void defineInventedFunctions(Module &module) {
  for (Function &function : module) {
    if (!function.isDeclaration() || function.getName().split('.').first != "f")
      continue;
    Type *result = function.getReturnType();
    ReturnInst::Create(module.getContext(), result->isVoidTy() ? nullptr : PoisonValue::get(result),
                       BasicBlock::Create(module.getContext(), "", &function));
  }
}

int main(int argc, char **argv) {
  LLVMContext context;
  SMDiagnostic error;
  std::unique_ptr<Module> module = argc == 3 ? parseIRFile(argv[1], error, context) : nullptr;
  if (!module)
    return 1;
  std::mt19937 random(std::stoul(argv[2]));
  IRMutator mutator = makeMutator();
  for (unsigned left = 1 + random() % 30; left; left--)
    mutator.mutateModule(*module, static_cast<int>(random()), SIZE_MAX / 2);
  defineInventedFunctions(*module);
  if (verifyModule(*module))
    return 1;
  outs() << *module;
  return 0;
}
