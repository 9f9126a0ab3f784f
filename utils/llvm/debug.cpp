#include "utils/llvm/debug.h"

#include "utils/llvm/version.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>
#include <llvm/IR/Module.h>

using namespace llvm;
using namespace llvm::dwarf;

namespace {

// An MDString is a key of a StringMap, and so ends in a NUL.
const char *text(StringRef string) { return string.empty() ? "" : string.data(); }

DebugKind kindOf(const DINode &node) {
  switch (node.getTag()) {
  case DW_TAG_pointer_type:
  case DW_TAG_reference_type:
  case DW_TAG_rvalue_reference_type:
    return NODE_POINTER;
  case DW_TAG_const_type:
  case DW_TAG_volatile_type:
  case DW_TAG_restrict_type:
  case DW_TAG_atomic_type:
    return NODE_QUALIFIER;
  case DW_TAG_typedef:
    return NODE_TYPEDEF;
  case DW_TAG_array_type:
    return NODE_ARRAY;
  case DW_TAG_enumeration_type:
    return NODE_ENUMERATION;
  case DW_TAG_structure_type:
  case DW_TAG_class_type:
  case DW_TAG_union_type:
    return NODE_RECORD;
  case DW_TAG_member:
  case DW_TAG_inheritance:
    return NODE_MEMBER;
  default:
    return NODE_OTHER;
  }
}

void readType(const DIType &type, DebugNode &out) {
  out.kind = kindOf(type);
  out.line = type.getLine();
  out.size = type.getSizeInBits();
  out.offset = type.getOffsetInBits();
  out.flags = static_cast<LLVMDIFlags>(type.getFlags());
  if (const auto *basic = dyn_cast<DIBasicType>(&type)) {
    out.kind = NODE_BASIC;
    out.encoding = basic->getEncoding();
  } else if (const auto *derived = dyn_cast<DIDerivedType>(&type)) {
    out.type = wrap(derived->getBaseType());
    out.address_space = derived->getDWARFAddressSpace().value_or(0);
  } else if (const auto *composite = dyn_cast<DICompositeType>(&type)) {
    out.type = wrap(composite->getBaseType());
    out.elements = wrap(composite->getRawElements());
  } else if (const auto *signature = dyn_cast<DISubroutineType>(&type)) {
    out.kind = NODE_SIGNATURE;
    out.elements = wrap(signature->getRawTypeArray());
  }
}

void readFunction(const DISubprogram &function, DebugNode &out) {
  out.kind = NODE_FUNCTION;
  out.linkage_name = text(function.getLinkageName());
  out.type = wrap(function.getType());
  out.line = function.getLine();
  out.scope_line = function.getScopeLine();
  out.flags = static_cast<LLVMDIFlags>(function.getFlags());
  out.is_local = function.isLocalToUnit();
  out.is_definition = function.isDefinition();
  out.is_optimized = function.isOptimized();
}

void readScope(const DIScope &scope, DebugNode &out) {
  out.name = text(scope.getName());
  out.file = wrap(scope.getFile());
  out.scope = wrap(scope.getScope());
  if (const auto *type = dyn_cast<DIType>(&scope)) {
    readType(*type, out);
  } else if (const auto *function = dyn_cast<DISubprogram>(&scope)) {
    readFunction(*function, out);
  } else if (const auto *block = dyn_cast<DILexicalBlock>(&scope)) {
    out.kind = NODE_BLOCK;
    out.line = block->getLine();
    out.column = block->getColumn();
  } else if (const auto *unit = dyn_cast<DICompileUnit>(&scope)) {
    out.kind = NODE_UNIT;
    out.name = text(unit->getProducer());
    out.encoding = portable::sourceLanguage(*unit);
  } else if (isa<DILexicalBlockFile>(scope)) {
    out.kind = NODE_BLOCK_FILE;
  } else if (isa<DINamespace>(scope)) {
    out.kind = NODE_NAMESPACE;
  }
}

void readVariable(const DIVariable &variable, DebugNode &out) {
  out.name = text(variable.getName());
  out.file = wrap(variable.getFile());
  out.scope = wrap(variable.getScope());
  out.type = wrap(variable.getType());
  out.line = variable.getLine();
  if (const auto *local = dyn_cast<DILocalVariable>(&variable)) {
    out.kind = NODE_LOCAL;
    out.argument = local->getArg();
    out.flags = static_cast<LLVMDIFlags>(local->getFlags());
  } else if (const auto *global = dyn_cast<DIGlobalVariable>(&variable)) {
    out.kind = NODE_GLOBAL;
    out.linkage_name = text(global->getLinkageName());
    out.is_local = global->isLocalToUnit();
    out.is_definition = global->isDefinition();
  }
}

void readNode(const DINode &node, DebugNode &out) {
  out.tag = node.getTag();
  if (const auto *scope = dyn_cast<DIScope>(&node)) {
    readScope(*scope, out);
  } else if (const auto *variable = dyn_cast<DIVariable>(&node)) {
    readVariable(*variable, out);
  } else if (const auto *range = dyn_cast<DISubrange>(&node)) {
    out.kind = NODE_RANGE;
    if (const auto *count = dyn_cast_if_present<ConstantInt *>(range->getCount()))
      out.value = count->getValue().trySExtValue().value_or(0);
  } else if (const auto *enumerator = dyn_cast<DIEnumerator>(&node)) {
    out.kind = NODE_ENUMERATOR;
    out.name = text(enumerator->getName());
    out.value = enumerator->getValue().trySExtValue().value_or(INT64_MAX);
  }
}

} // namespace

DebugNode llvm_debug_node(LLVMMetadataRef node) {
  DebugNode out = {};
  out.name = out.linkage_name = "";
  if (const auto *location = dyn_cast_if_present<DILocation>(unwrap(node))) {
    out.kind = NODE_LOCATION;
    out.file = wrap(location->getFile());
    out.scope = wrap(location->getScope());
    out.inlined_at = wrap(location->getInlinedAt());
    out.line = location->getLine();
    out.column = location->getColumn();
  } else if (const auto *other = dyn_cast_if_present<DINode>(unwrap(node))) {
    readNode(*other, out);
  }
  return out;
}

unsigned llvm_tuple_size(LLVMMetadataRef tuple) {
  return tuple ? unwrap<MDNode>(tuple)->getNumOperands() : 0;
}

LLVMMetadataRef llvm_tuple_item(LLVMMetadataRef tuple, unsigned index) {
  return wrap(unwrap<MDNode>(tuple)->getOperand(index).get());
}

LLVMMetadataRef llvm_first_debug_unit(LLVMModuleRef module) {
  auto units = unwrap(module)->debug_compile_units();
  return units.empty() ? nullptr : wrap(*units.begin());
}

unsigned llvm_dwarf_version(LLVMModuleRef module) { return unwrap(module)->getDwarfVersion(); }

LLVMMetadataRef llvm_debug_variable_of(LLVMValueRef global) {
  SmallVector<DIGlobalVariableExpression *, 1> parts;
  unwrap<GlobalVariable>(global)->getDebugInfo(parts);
  bool whole = parts.size() == 1 && !parts[0]->getExpression()->isFragment();
  return whole ? wrap(parts[0]->getVariable()) : nullptr;
}

bool llvm_next_debug_record(LLVMValueRef instruction, DebugRecord *record) {
  auto all = unwrap<Instruction>(instruction)->getDbgRecordRange();
  auto rest = record->self ? std::next(unwrap(record->self)->getIterator()) : all.begin();
  auto variables = filterDbgVars(make_range(rest, all.end()));
  if (variables.empty())
    return false;
  const DbgVariableRecord &next = *variables.begin();
  const auto *value = dyn_cast_if_present<ValueAsMetadata>(next.getRawLocation());
  *record = {wrap(&next),
             wrap(next.getDebugLoc().getAsMDNode()),
             wrap(next.getRawVariable()),
             wrap(next.getRawExpression()),
             value ? wrap(value->getValue()) : nullptr,
             next.getType() == DbgVariableRecord::LocationType::Declare};
  return true;
}

const uint64_t *llvm_expression_elements(LLVMMetadataRef expression, unsigned *count) {
  *count = unwrap<DIExpression>(expression)->getNumElements();
  return unwrap<DIExpression>(expression)->elements_begin();
}

unsigned llvm_operation_size(const uint64_t *elements) {
  return DIExpression::ExprOperand(elements).getSize();
}
