// Variables in functions, addresses, loads, stores and copies.
#include "import/spirv/calls.h"
#include "utils/llvm/extras.h"

typedef struct Access {
  unsigned alignment; // 0 for that of the type
  bool is_volatile, is_nontemporal;
  unsigned next; // the operand after these
} Access;

static Access access_at(Importer *r, unsigned index, uint32_t pointer) {
  uint32_t mask = index < r->at.count ? word_at(r, index) : 0;
  Access access = {.is_volatile = mask & SpvMemoryAccessVolatileMask ||
                                  decoration_of(r, pointer, SpvDecorationVolatile),
                   .is_nontemporal = mask & SpvMemoryAccessNontemporalMask,
                   .next = index + 1};
  if (mask & SpvMemoryAccessAlignedMask)
    access.alignment = as_alignment(word_at(r, index + 1));
  for (uint32_t bits = mask; bits; bits &= bits - 1) {
    const GrammarEntry *bit = grammar_by_value(&grammar_memory_operands, bits & -bits);
    access.next += bit ? bit->operand_count : 0;
  }
  return access;
}

static LLVMValueRef with_access(Importer *r, LLVMValueRef instruction, Access access) {
  static const char kind[] = "nontemporal";
  if (access.alignment)
    LLVMSetAlignment(instruction, access.alignment);
  LLVMSetVolatile(instruction, access.is_volatile);
  if (access.is_nontemporal)
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(r->unit->llvm, kind, strlen(kind)),
                    LLVMMetadataAsValue(r->unit->llvm, numbers_node(r, (uint32_t[]){1}, 1)));
  return instruction;
}

// NULL if the pointer is untyped.
static const Type *pointee_at(Importer *r, unsigned index) {
  pointer_at_operand(r, index);
  const Type *pointee = pointee_type(r, type_of_value(r, word_at(r, index)));
  return pointee ? sized_type(r, pointee->definition.result) : NULL;
}

static LLVMValueRef size_of_pointee(Importer *r, const Type *pointee) {
  expect(r, pointee);
  return LLVMConstInt(r->unit->size_type, size_of(r->unit, pointee->llvm), false);
}

// A second set of memory operands is the source's. A typed copy is aligned for its type.
static LLVMValueRef read_copy(Importer *r) {
  enum { TARGET, SOURCE, SIZE };
  bool is_sized = r->at.op == SpvOpCopyMemorySized;
  const Type *type = is_sized ? NULL : pointee_at(r, pointee_at(r, TARGET) ? TARGET : SOURCE);
  LLVMValueRef size = is_sized ? integer_at(r, SIZE) : size_of_pointee(r, type);
  unsigned first = SIZE + is_sized;
  Access to = access_at(r, first, word_at(r, TARGET));
  Access from = access_at(r, to.next < r->at.count ? to.next : first, word_at(r, SOURCE));
  unsigned natural = type ? LLVMABIAlignmentOfType(r->unit->layout, type->llvm) : 1;
  LLVMValueRef target = pointer_at_operand(r, TARGET), source = pointer_at_operand(r, SOURCE);
  LLVMValueRef copy = LLVMBuildMemCpy(r->builder, target, to.alignment ? to.alignment : natural,
                                      source, from.alignment ? from.alignment : natural, size);
  LLVMSetOperand(copy, 3, LLVMConstInt(r->unit->i1, to.is_volatile || from.is_volatile, false));
  return copy;
}

const Type *variable_contents(Importer *r, LLVMValueRef *initializer) {
  bool is_typed = r->at.op == SpvOpVariable;
  const Type *pointer = type_named(r, r->at.type);
  const Type *contents = is_typed ? pointee_type(r, pointer) : type_named(r, word_at(r, 1));
  expect(r, contents && is_pointer(pointer->llvm) && !handle_of(r, pointer));
  contents = sized_type(r, contents->definition.result);
  unsigned position = is_typed ? 1 : 2;
  *initializer = position < r->at.count ? typed_value_at(r, position, contents->llvm) : NULL;
  return contents;
}

static LLVMValueRef aligned(Importer *r, LLVMValueRef alloca) {
  unsigned alignment = as_alignment(decoration_number(r, r->at.result, SpvDecorationAlignment, 0));
  if (alignment)
    LLVMSetAlignment(alloca, alignment);
  return alloca;
}

static LLVMValueRef read_variable(Importer *r) {
  LLVMValueRef initializer;
  LLVMTypeRef type = variable_contents(r, &initializer)->llvm;
  build_at_top(r);
  LLVMValueRef alloca = aligned(r, LLVMBuildAlloca(r->builder, type, ""));
  build_in_place(r);
  if (initializer)
    LLVMSetAlignment(LLVMBuildStore(r->builder, initializer, alloca), LLVMGetAlignment(alloca));
  return alloca;
}

static LLVMValueRef read_difference(Importer *r) {
  Unit *unit = r->unit;
  const Type *element = pointee_at(r, 0);
  LLVMValueRef a = value_at(r, 0), b = typed_value_at(r, 1, LLVMTypeOf(a));
  LLVMValueRef distance = build_op(unit, LLVMSub, build_bits(unit, a), build_bits(unit, b));
  if (element)
    distance = LLVMBuildSDiv(r->builder, distance, size_of_pointee(r, element), "");
  expect(r, is_integer(type_of_result(r)));
  return build_resize(unit, distance, width_of(unit, type_of_result(r)), true);
}

LLVMValueRef read_memory_operation(Importer *r) {
  LLVMBuilderRef b = r->builder;
  LLVMTypeRef stack = LLVMPointerTypeInContext(r->unit->llvm, SPACE_FUNCTION);
  switch ((unsigned)r->at.op) {
  case SpvOpLoad: {
    LLVMTypeRef type = sized_type(r, r->at.type)->llvm;
    Access access = access_at(r, 1, word_at(r, 0));
    return with_access(r, LLVMBuildLoad2(b, type, pointer_at_operand(r, 0), ""), access);
  }
  case SpvOpStore: {
    Access access = access_at(r, 2, word_at(r, 0));
    LLVMValueRef pointer = pointer_at_operand(r, 0);
    return with_access(r, LLVMBuildStore(b, value_at(r, 1), pointer), access);
  }
  case SpvOpCopyMemory:
  case SpvOpCopyMemorySized:
    return read_copy(r);
  case SpvOpPtrDiff:
    return read_difference(r);
  case SpvOpSizeOf:
    return build_resize(r->unit, size_of_pointee(r, pointee_at(r, 0)), 32, false);
  case SpvOpVariableLengthArrayINTEL: {
    const Type *element = pointee_type(r, type_named(r, r->at.type));
    expect(r, element && element->leaves);
    return aligned(r, LLVMBuildArrayAlloca(b, element->llvm, integer_at(r, 0), ""));
  }
  case SpvOpSaveMemoryINTEL:
    return build_intrinsic(r->unit, "llvm.stacksave", stack, NULL, 0);
  case SpvOpRestoreMemoryINTEL:
    return build_intrinsic(r->unit, "llvm.stackrestore", type_of_result(r),
                           ARGUMENTS(typed_value_at(r, 0, stack)));
  default:
    return read_variable(r);
  }
}

// An access chain, as the parts of a getelementptr.
typedef struct Chain {
  unsigned base; // the position of the operand
  const Type *source;
  Values indices;
} Chain;

static bool is_untyped(unsigned op) { return op >= OP_UNTYPED_CHAIN; }

static Chain chain_from(Importer *r, const Type *base_type) {
  unsigned op = r->at.op;
  Chain chain = {.base = is_untyped(op)};
  const Type *type = is_untyped(op) ? type_named(r, word_at(r, 0)) : pointee_type(r, base_type);
  expect(r, type && type->leaves);
  chain.source = type;
  unsigned next = chain.base + 1;
  bool has_element = op == SpvOpPtrAccessChain || op == SpvOpInBoundsPtrAccessChain ||
                     op >= OP_UNTYPED_POINTER_CHAIN;
  vec_push(&r->unit->scratch, &chain.indices,
           has_element ? integer_at(r, next++) : LLVMConstNull(r->unit->i32));
  for (; next < r->at.count; next++) {
    uint64_t member = is_struct(type->llvm) ? number_of(r, word_at(r, next)) : 0;
    vec_push(&r->unit->scratch, &chain.indices,
             is_struct(type->llvm) ? LLVMConstInt(r->unit->i32, member, false)
                                   : integer_at(r, next));
    type = member_of(r, type, member);
  }
  return chain;
}

LLVMValueRef read_access_chain(Importer *r) {
  unsigned op = r->at.op;
  LLVMValueRef base = pointer_at_operand(r, is_untyped(op));
  const Type *base_type = type_of_value(r, word_at(r, is_untyped(op)));
  const Type *pointee = pointee_type(r, base_type);
  if (pointee && op == SpvOpAccessChain && handle_of(r, pointee)) // an element of a matrix
    return read_as_call(r);
  Chain chain = chain_from(r, base_type);
  bool moves = false; // otherwise it only gives the pointer another type
  vec_each(index, &chain.indices)
    moves |= !LLVMIsNull(*index);
  if (!moves)
    return base;
  bool is_in_bounds = op == SpvOpInBoundsAccessChain || op == SpvOpInBoundsPtrAccessChain ||
                      op == OP_UNTYPED_IN_BOUNDS_CHAIN || op == OP_UNTYPED_IN_BOUNDS_POINTER_CHAIN;
  return LLVMBuildGEPWithNoWrapFlags(r->builder, chain.source->llvm, base, chain.indices.items,
                                     chain.indices.count, "",
                                     is_in_bounds ? LLVMGEPFlagInBounds : 0);
}

static void define_builtin_pointer(Importer *r, uint32_t variable, LLVMValueRef offset) {
  expect(r, is_pointer(type_of_result(r)) && (r->body.id || LLVMIsAConstantInt(offset)));
  Entry *entry = entry_of(r, r->at.result);
  entry->kind = KIND_BUILTIN_POINTER;
  entry->value = offset;
  entry->type_id = r->at.type;
  entry->function = r->body.id;
  entry->variable = variable;
}

static LLVMValueRef build_chain_offset(Importer *r, const Entry *base) {
  Chain chain = chain_from(r, type_named(r, base->type_id));
  LLVMValueRef offset = base->value;
  const Type *type = chain.source;
  for (uint32_t i = 0; i < chain.indices.count; i++) {
    expect(r, !is_struct(type->llvm));
    type = i ? member_of(r, type, 0) : type;
    offset = build_op(r->unit, LLVMAdd, offset,
                      build_op_by(r->unit, LLVMMul,
                                  build_resize(r->unit, chain.indices.items[i], 32, true),
                                  (int32_t)size_of(r->unit, type->llvm)));
  }
  return offset;
}

// The ids and sizes have a function of the dimension. The masks are vectors in OpenCL C too.
static LLVMValueRef build_builtin_load(Importer *r, const Entry *pointer) {
  Unit *unit = r->unit;
  SpirvInstruction load = r->at;
  LLVMValueRef initializer;
  r->at = spirv_definition(&r->module, pointer->variable);
  LLVMTypeRef held = variable_contents(r, &initializer)->llvm;
  r->at = load;
  SpvBuiltIn builtin = decoration_number(r, pointer->variable, SpvDecorationBuiltIn, 0);
  LLVMTypeRef type = type_of_result(r),
              element = is_array(held) ? member_type(held, 0) : scalar_of(held);
  bool is_mask = builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask;
  expect(r, is_integer(element) && is_integer(scalar_of(type)) && !(is_mask && is_array(held)) &&
                lanes_of(type) <= 4 &&
                (is_vector(type) ? scalar_of(type) == element && held != element
                                 : width_of(unit, type) <= width_of(unit, element)));
  LLVMValueRef whole = is_mask || held == element ? call_work_item(r, builtin, held, NULL) : NULL;
  if (whole && (held == element || (type == held && LLVMIsNull(pointer->value))))
    return is_vector(type) ? whole : build_resize(unit, whole, width_of(unit, type), false);
  LLVMValueRef first = build_op_by(unit, LLVMUDiv, pointer->value, (int64_t)size_of(unit, element));
  LLVMValueRef value = LLVMGetPoison(type);
  for (unsigned i = 0; i < lanes_of(type); i++) {
    LLVMValueRef index = build_op_by(unit, LLVMAdd, first, i);
    LLVMValueRef lane = speculate(r, whole ? LLVMBuildExtractElement(r->builder, whole, index, "")
                                           : call_work_item(r, builtin, element, index));
    value = is_vector(type) ? speculate(r, build_with_lane(unit, value, i, lane))
                            : build_resize(unit, lane, width_of(unit, type), false);
  }
  return value;
}

bool read_builtin_access(Importer *r) {
  unsigned op = r->at.op;
  if (op == SpvOpVariable || op == OP_UNTYPED_VARIABLE) {
    if (r->body.id || !decoration_of(r, r->at.result, SpvDecorationBuiltIn))
      return false;
    define_builtin_pointer(r, r->at.result, LLVMConstNull(r->unit->i32));
    return true;
  }
  bool is_chain = (op >= SpvOpAccessChain && op <= SpvOpPtrAccessChain) ||
                  op == SpvOpInBoundsPtrAccessChain ||
                  (op >= OP_UNTYPED_CHAIN && op <= OP_UNTYPED_IN_BOUNDS_CHAIN) ||
                  (op >= OP_UNTYPED_POINTER_CHAIN && op <= OP_UNTYPED_IN_BOUNDS_POINTER_CHAIN);
  bool is_cast = op == SpvOpBitcast || op == SpvOpPtrCastToGeneric || op == SpvOpCopyObject ||
                 op == SpvOpGenericCastToPtr;
  if (!is_chain && !is_cast && op != SpvOpLoad)
    return false;
  const Entry *base = entry_of(r, word_at(r, is_chain && is_untyped(op)));
  if (base->kind != KIND_BUILTIN_POINTER || (base->function && base->function != r->body.id))
    return false;
  if (op == SpvOpLoad)
    define(r, build_builtin_load(r, base));
  else
    define_builtin_pointer(r, base->variable, is_chain ? build_chain_offset(r, base) : base->value);
  return true;
}
