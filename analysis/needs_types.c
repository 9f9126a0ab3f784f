// Which types are legal. The answer for each is kept, since aggregates share their members.
#include "analysis/needs.h"

typedef union TypeFacts {
  struct {
    uint16_t needs;
    uint16_t nesting; // 1 for what is no aggregate, so that no known type reads as zero
    uint32_t alignment;
  };
  uint64_t number;
} TypeFacts;
static_assert((ILLEGAL_TYPE | NEED_STORAGE) <= UINT16_MAX,
              "the needs of a type must fit in TypeFacts");

static Need integer_needs(const Unit *unit, unsigned width) {
  if (width == 1)
    return NEED_STORAGE;
  if (width > 64)
    return width > MOST_INTEGER_BITS ? NEED_REFUSAL : NEED_WIDE_INTEGERS;
  return width < 8 || !is_power_of_two(width) || width & unit->records.widened ? NEED_ODD_INTEGERS
                                                                               : 0;
}

static Need scalar_needs(const Unit *unit, LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMIntegerTypeKind:
    return integer_needs(unit, LLVMGetIntTypeWidth(type));
  case LLVMBFloatTypeKind:
    return NEED_BFLOAT;
  case LLVMPointerTypeKind: // SPIR-V's addressing model gives all pointers one size
    return size_of(unit, type) == size_of(unit, unit->size_type) ? 0 : NEED_REFUSAL;
  case LLVMX86_FP80TypeKind:
  case LLVMFP128TypeKind:
  case LLVMPPC_FP128TypeKind:
  case LLVMScalableVectorTypeKind:
  case LLVMX86_AMXTypeKind:
    return NEED_REFUSAL;
  default:
    return 0;
  }
}

static Need vector_needs(const Unit *unit, LLVMTypeRef type) {
  LLVMTypeRef element = LLVMGetElementType(type);
  Need needs = scalar_needs(unit, element);
  unsigned lanes = LLVMGetVectorSize(type);
  if (lanes > MOST_LANES)
    return NEED_REFUSAL;
  if (!target_has_lanes(&unit->target, lanes) || is_pointer(element) || needs & NEED_WIDE_INTEGERS)
    needs |= NEED_VECTORS;
  return needs;
}

// OpenCL C aligns a scalar or a vector to its size, and gives three lanes the room of four.
static TypeFacts leaf_facts(const Unit *unit, LLVMTypeRef type) {
  TypeFacts facts = {.nesting = 1, .alignment = 1};
  facts.needs = (uint16_t)(is_vector(type) ? vector_needs(unit, type) : scalar_needs(unit, type));
  if (facts.needs || !LLVMTypeIsSized(type))
    return facts;
  if (LLVMGetTypeKind(type) == LLVMTargetExtTypeKind) {
    facts.alignment = LLVMABIAlignmentOfType(unit->layout, type);
    return facts;
  }
  unsigned lanes = lanes_of(type) == 3 ? 4 : lanes_of(type);
  facts.alignment = lanes * (uint32_t)LLVMStoreSizeOfType(unit->layout, scalar_of(type));
  if (size_of(unit, type) != facts.alignment)
    facts.needs = NEED_STORAGE;
  return facts;
}

static TypeFacts recall(const Unit *unit, LLVMTypeRef type) {
  return (TypeFacts){.number = map_get_number(&unit->type_facts, type)};
}

// An array has one distinct member.
static unsigned distinct_members(LLVMTypeRef type) {
  return is_struct(type) ? LLVMCountStructElementTypes(type) : is_array(type);
}

static bool is_natural_struct(const Unit *unit, LLVMTypeRef type, uint64_t alignment) {
  uint64_t end = 0;
  for (unsigned i = 0; i < distinct_members(type); i++) {
    LLVMTypeRef member = member_type(type, i);
    uint64_t step = LLVMIsPackedStruct(type) ? 1 : recall(unit, member).alignment;
    uint64_t offset = LLVMOffsetOfElement(unit->layout, type, i);
    if (offset != (end + step - 1) / step * step)
      return false;
    end = offset + size_of(unit, member);
  }
  return size_of(unit, type) == (end + alignment - 1) / alignment * alignment;
}

static TypeFacts aggregate_facts(const Unit *unit, LLVMTypeRef type) {
  TypeFacts facts = {.nesting = 1, .alignment = 1};
  bool packed = is_struct(type) && LLVMIsPackedStruct(type);
  for (unsigned i = 0; i < distinct_members(type); i++) {
    TypeFacts member = recall(unit, member_type(type, i));
    facts.needs |= member.needs;
    if (member.nesting >= facts.nesting && facts.nesting <= MOST_NESTING)
      facts.nesting = member.nesting + 1;
    if (member.alignment > facts.alignment && !packed)
      facts.alignment = member.alignment;
  }
  if (facts.needs & NEED_REFUSAL || !LLVMTypeIsSized(type))
    return facts;
  if (facts.needs & ILLEGAL_TYPE || !member_count(type) ||
      (!facts.needs && is_struct(type) && !is_natural_struct(unit, type, facts.alignment)))
    facts.needs = NEED_AGGREGATES;
  if (distinct_members(type) > MOST_MEMBERS) // on OpenCL, the storage pass nests its members
    facts.needs = unit->target.physical ? NEED_AGGREGATES : NEED_REFUSAL;
  if (facts.nesting > MOST_NESTING)
    facts.needs = NEED_REFUSAL;
  return facts;
}

static void learn(Unit *unit, LLVMTypeRef type) {
  TypeFacts facts = is_aggregate(type) ? aggregate_facts(unit, type) : leaf_facts(unit, type);
  if (facts.needs)
    facts.needs |= NEED_STORAGE;
  map_put_number(&unit->arena, &unit->type_facts, type, facts.number);
}

static TypeFacts facts_of(Unit *unit, LLVMTypeRef type) {
  TypeFacts facts = recall(unit, type);
  if (facts.number)
    return facts;
  Types stack = {0};
  vec_push(&unit->arena, &stack, type);
  while (stack.count) {
    LLVMTypeRef top = vec_last(&stack);
    uint32_t height = stack.count;
    for (unsigned i = 0; !recall(unit, top).number && i < distinct_members(top); i++)
      if (!recall(unit, member_type(top, i)).number)
        vec_push(&unit->arena, &stack, member_type(top, i));
    if (stack.count == height && !recall(unit, vec_pop(&stack)).number)
      learn(unit, top);
  }
  return recall(unit, type);
}

Need type_needs(Unit *unit, LLVMTypeRef type) { return facts_of(unit, type).needs; }
