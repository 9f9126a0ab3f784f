#include "utils/llvm/spaces.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

using namespace llvm;

namespace {

struct Rebuilder final : ValueMapTypeRemapper, ValueMaterializer {
  static constexpr RemapFlags flags =
      RemapFlags(unsigned{RF_IgnoreMissingLocals} | unsigned{RF_ReuseAndMutateDistinctMDs});
  ModuleMapping mapping;
  ValueToValueMapTy values;
  SmallVector<std::pair<GlobalValue *, GlobalValue *>> replaced;

  explicit Rebuilder(ModuleMapping mapping) : mapping(mapping) {}

  Type *mapped(Type *type) const { return unwrap(mapping.type(mapping.context, wrap(type))); }

  Type *remapType(Type *type) override {
    auto *signature = dyn_cast<FunctionType>(type);
    if (!signature)
      return mapped(type);
    return FunctionType::get(
        mapped(signature->getReturnType()),
        map_to_vector(signature->params(), [&](Type *parameter) { return mapped(parameter); }),
        signature->isVarArg());
  }

  Constant *mapped(Constant *constant) { return MapValue(constant, values, flags, this, this); }

  // LLVM's mapper would keep a cast whose two spaces have become one.
  Value *materialize(Value *value) override {
    auto *cast = dyn_cast<ConstantExpr>(value);
    if (!cast || cast->getOpcode() != Instruction::AddrSpaceCast)
      return nullptr;
    Type *type = mapped(cast->getType());
    return cast->getOperand(0)->isNullValue()
               ? Constant::getNullValue(type)
               : ConstantExpr::getPointerCast(mapped(cast->getOperand(0)), type);
  }

  void replace(GlobalValue *from, GlobalValue *to) {
    std::string name = from->getName().str();
    from->setName("");
    to->setName(name); // takeName would not make an intrinsic of it
    values[from] = ConstantExpr::getPointerCast(to, mapped(from->getType()));
    replaced.emplace_back(from, to);
  }

  void declare(GlobalVariable *from) {
    auto *to =
        new GlobalVariable(*from->getParent(), mapped(from->getValueType()), from->isConstant(),
                           from->getLinkage(), nullptr, "", nullptr, from->getThreadLocalMode(),
                           mapping.variable_space(mapping.context, from->getAddressSpace()));
    to->copyAttributesFrom(from);
    to->copyMetadata(from, 0);
    replace(from, to);
  }

  void declare(Function *from) {
    Function *to = Function::Create(cast<FunctionType>(remapType(from->getFunctionType())),
                                    from->getLinkage(), 0, "", from->getParent());
    to->copyAttributesFrom(from);
    to->copyMetadata(from, 0);
    to->splice(to->begin(), from);
    AttributeList list = to->getAttributes();
    for (auto [before, after] : zip(from->args(), to->args())) {
      after.takeName(&before);
      values[&before] = &after;
      for (Attribute attribute : from->getAttributes().getParamAttrs(before.getArgNo()))
        if (attribute.isTypeAttribute())
          list = list.replaceAttributeTypeAtIndex(to->getContext(), before.getArgNo() + 1,
                                                  attribute.getKindAsEnum(),
                                                  mapped(attribute.getValueAsType()));
    }
    to->setAttributes(list);
    replace(from, to);
  }

  void define(Function &function) {
    RemapFunction(function, values, flags, this, this);
    for (Argument &argument : function.args()) // which that has mapped a second time
      argument.mutateType(function.getFunctionType()->getParamType(argument.getArgNo()));
    for (Instruction &instruction : instructions(function)) {
      auto *call = dyn_cast<CallBase>(&instruction);
      if (!call)
        continue;
      Value *callee = call->getCalledOperand()->stripPointerCasts();
      if (isa<Function>(callee))
        call->setCalledOperand(callee);
    }
  }
};

} // namespace

void llvm_map_module(LLVMModuleRef reference, ModuleMapping mapping) {
  Module &module = *unwrap(reference);
  for (GlobalAlias &alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  Rebuilder rebuilder(mapping);
  for (GlobalVariable *variable : to_vector(make_pointer_range(module.globals())))
    rebuilder.declare(variable);
  for (Function *function : to_vector(make_pointer_range(module)))
    rebuilder.declare(function);
  for (auto [from, to] : rebuilder.replaced)
    if (auto *function = dyn_cast<Function>(to))
      rebuilder.define(*function);
    else if (!from->isDeclaration())
      cast<GlobalVariable>(to)->setInitializer(
          rebuilder.mapped(cast<GlobalVariable>(from)->getInitializer()));
  rebuilder.values.clear();
  for (auto [from, to] : rebuilder.replaced) {
    from->replaceAllUsesWith(ConstantExpr::getPointerCast(to, from->getType()));
    from->eraseFromParent();
    to->removeDeadConstantUsers();
  }
  for (Function &function : make_early_inc_range(module))
    if (std::optional<Function *> overload = Intrinsic::remangleIntrinsicFunction(&function)) {
      function.replaceAllUsesWith(*overload);
      function.eraseFromParent();
    }
}
