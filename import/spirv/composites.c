// Building vectors, arrays and structs, and taking them apart.
#include "import/spirv/calls.h"

static LLVMValueRef vector_at(Importer *r, unsigned index) {
  LLVMValueRef value = value_at(r, index);
  expect(r, is_vector(LLVMTypeOf(value)));
  return value;
}

// LLVM folds an insertion into a constant by copying all its members. Frozen, it is no constant.
static LLVMValueRef without_folding(Importer *r, LLVMValueRef composite, const Type *type) {
  enum { MOST_COPIED = 64 };
  return type->leaves > MOST_COPIED && LLVMIsAConstant(composite)
             ? LLVMBuildFreeze(r->builder, composite, "")
             : composite;
}

// Looks through the last few insertions, so that the unread lanes of a builtin variable die.
static LLVMValueRef build_member(Importer *r, LLVMValueRef composite, uint32_t index) {
  LLVMTypeRef type = LLVMTypeOf(composite);
  expect(r, (is_vector(type) || is_aggregate(type)) && index < member_count(type));
  if (!is_vector(type))
    return LLVMBuildExtractValue(r->builder, composite, index, "");
  LLVMValueRef lane = const_integer(r->unit->i32, index), source = composite;
  for (int step = 0; step < 4 && LLVMIsAInsertElementInst(source); step++) {
    if (operand(source, 2) == lane)
      return operand(source, 1);
    if (!LLVMIsAConstantInt(operand(source, 2)) || LLVMTypeOf(operand(source, 2)) != r->unit->i32)
      break;
    source = operand(source, 0);
  }
  return LLVMBuildExtractElement(r->builder, composite, lane, "");
}

static LLVMValueRef build_with_member(Importer *r, LLVMValueRef composite, uint32_t index,
                                      LLVMValueRef member) {
  LLVMTypeRef type = LLVMTypeOf(composite);
  expect(r, (is_vector(type) || is_aggregate(type)) && index < member_count(type) &&
                member_type(type, index) == LLVMTypeOf(member));
  return is_vector(type) ? build_with_lane(r->unit, composite, index, member)
                         : LLVMBuildInsertValue(r->builder, composite, member, index, "");
}

static LLVMValueRef read_insertion(Importer *r) {
  enum { OBJECT, COMPOSITE, FIRST_INDEX };
  unsigned depth = r->at.count - FIRST_INDEX;
  LLVMValueRef value = value_at(r, OBJECT);
  LLVMValueRef *levels = arena_array(&r->unit->scratch, LLVMValueRef, depth + 1);
  levels[0] = without_folding(r, value_at(r, COMPOSITE), type_of_value(r, word_at(r, COMPOSITE)));
  for (unsigned i = 1; i < depth; i++)
    levels[i] = build_member(r, levels[i - 1], word_at(r, FIRST_INDEX + i - 1));
  for (unsigned i = depth; i--;)
    value = build_with_member(r, levels[i], word_at(r, FIRST_INDEX + i), value);
  return value;
}

// A vector may be made of shorter ones.
LLVMValueRef build_composite(Importer *r) {
  const Type *type = sized_type(r, r->at.type);
  if (LLVMGetTypeKind(type->llvm) == LLVMTargetExtTypeKind) // a matrix of one value
    return call_with(r, (Call){"__spirv_CompositeConstruct", type->llvm, .effects = IS_CONVERGENT},
                     WITH(argument_at(r, 0)));
  expect(r, is_vector(type->llvm) || is_aggregate(type->llvm));
  Values members = {0};
  for (unsigned i = 0; i < r->at.count && members.count <= member_count(type->llvm); i++) {
    LLVMValueRef part = value_at(r, i);
    bool has_lanes = is_vector(type->llvm) && is_vector(LLVMTypeOf(part));
    for (unsigned lane = 0; lane < (has_lanes ? lanes_of(LLVMTypeOf(part)) : 1); lane++)
      vec_push(&r->unit->scratch, &members, has_lanes ? build_member(r, part, lane) : part);
  }
  expect(r, members.count == member_count(type->llvm));
  charge(r, members.count);
  bool is_constant = true;
  for (uint32_t i = 0; i < members.count; i++) {
    expect(r, LLVMTypeOf(members.items[i]) == member_type(type->llvm, i));
    is_constant &= LLVMIsConstant(members.items[i]);
  }
  if (is_constant)
    return const_composite(type->llvm, members);
  LLVMValueRef whole = without_folding(r, LLVMGetPoison(type->llvm), type);
  for (uint32_t i = 0; i < members.count; i++)
    whole = build_with_member(r, whole, i, members.items[i]);
  return whole;
}

// LLVM shuffles two vectors of one length, so the shorter is padded.
static LLVMValueRef read_shuffle(Importer *r) {
  enum { FIRST_LANE = 2 };
  LLVMValueRef sources[] = {vector_at(r, 0), vector_at(r, 1)};
  LLVMTypeRef first = LLVMTypeOf(sources[0]), second = LLVMTypeOf(sources[1]);
  unsigned count = r->at.count - FIRST_LANE, split = lanes_of(first), rest = lanes_of(second);
  unsigned longest = split > rest ? split : rest;
  expect(r, scalar_of(first) == scalar_of(second) && count == lanes_of(type_of_result(r)));
  int *mask = arena_array(&r->unit->scratch, int, count + longest);
  if (split != rest) {
    charge(r, longest);
    for (unsigned i = 0; i < longest; i++)
      mask[i] = i < split && i < rest ? (int)i : -1;
    sources[rest < split] = build_shuffle(r->unit, sources[rest < split], NULL, mask, longest);
  }
  for (unsigned i = 0; i < count; i++) {
    uint32_t lane = word_at(r, FIRST_LANE + i);
    expect(r, lane == UINT32_MAX || lane < split + rest);
    mask[i] = lane == UINT32_MAX ? -1 : (int)(lane < split ? lane : lane - split + longest);
  }
  return build_shuffle(r->unit, sources[0], sources[1], mask, count);
}

// The types match member by member, and so have one layout unless only one of them is packed.
static LLVMValueRef read_logical_copy(Importer *r) {
  LLVMValueRef value = value_at(r, 0);
  LLVMTypeRef type = sized_type(r, r->at.type)->llvm;
  if (size_of(r->unit, type) != size_of(r->unit, LLVMTypeOf(value)))
    reject(r, "a copy between types of different layouts is not supported");
  LLVMValueRef slot = add_alloca(r->unit, r->body.function, type);
  LLVMSetAlignment(LLVMBuildStore(r->builder, value, slot), 1);
  return LLVMBuildLoad2(r->builder, type, slot, "");
}

LLVMValueRef read_composite_operation(Importer *r) {
  switch (r->at.op) {
  case SpvOpCompositeConstruct:
    return build_composite(r);
  case SpvOpCompositeInsert:
    return read_insertion(r);
  case SpvOpVectorShuffle:
    return read_shuffle(r);
  case SpvOpCopyLogical:
    return read_logical_copy(r);
  case SpvOpVectorExtractDynamic: {
    LLVMValueRef vector = vector_at(r, 0);
    return LLVMBuildExtractElement(r->builder, vector, integer_at(r, 1), "");
  }
  case SpvOpVectorInsertDynamic: {
    LLVMValueRef vector = vector_at(r, 0);
    LLVMValueRef lane = typed_value_at(r, 1, scalar_of(LLVMTypeOf(vector)));
    return LLVMBuildInsertElement(r->builder, vector, lane, integer_at(r, 2), "");
  }
  default: {
    LLVMValueRef value = value_at(r, 0);
    for (unsigned i = 1; i < r->at.count; i++)
      value = build_member(r, value, word_at(r, i));
    return value;
  }
  }
}
