#include "lowering/vulkan/pointers/address.h"

#include "lowering/edit.h"

static LLVMValueRef low_bits(LLVMTypeRef type, uint64_t bits) {
  return LLVMConstInt(type, LLVMGetIntTypeWidth(type) == 32 ? (uint32_t)bits : bits, false);
}

static LLVMValueRef plus(Unit *unit, LLVMValueRef value, uint64_t constant) {
  LLVMValueRef addend = low_bits(LLVMTypeOf(value), constant);
  return LLVMIsNull(addend) ? value : LLVMBuildAdd(unit->builder, value, addend, "");
}

static LLVMValueRef times(Unit *unit, LLVMValueRef value, uint64_t constant) {
  return constant == 1
             ? value
             : LLVMBuildMul(unit->builder, value, low_bits(LLVMTypeOf(value), constant), "");
}

LLVMValueRef build_offset(Unit *unit, Offset offset) {
  if (!offset.index)
    return low_bits(unit->i32, (uint64_t)offset.constant);
  return plus(unit, times(unit, offset.index, (uint64_t)offset.scale), (uint64_t)offset.constant);
}

LLVMValueRef build_quotient(Unit *unit, Offset offset, uint32_t size) {
  int shift = __builtin_ctz(size);
  if (offset.scale % size)
    return LLVMBuildLShr(unit->builder, build_offset(unit, offset), const_integer(unit->i32, shift),
                         "");
  return build_offset(unit,
                      (Offset){offset.index, offset.scale >> shift, offset.constant >> shift});
}

// Moves a constant factor from a 64-bit index to its scale, to learn the alignment.
static LLVMValueRef without_factor(LLVMValueRef index, uint64_t *scale) {
  LLVMOpcode opcode = LLVMIsAInstruction(index) ? LLVMGetInstructionOpcode(index) : LLVMRet;
  if ((opcode != LLVMShl && opcode != LLVMMul) || !is_integer_of(LLVMTypeOf(index), 64) ||
      !LLVMIsAConstantInt(LLVMGetOperand(index, 1)))
    return index;
  uint64_t factor = LLVMConstIntGetZExtValue(LLVMGetOperand(index, 1));
  *scale *= opcode == LLVMMul ? factor : UINT64_C(1) << factor % 64;
  return LLVMGetOperand(index, 0);
}

static LLVMValueRef narrow_index(Unit *unit, LLVMValueRef index) {
  if ((LLVMIsASExtInst(index) || LLVMIsAZExtInst(index)) &&
      LLVMTypeOf(LLVMGetOperand(index, 0)) == unit->i32)
    return LLVMGetOperand(index, 0);
  return LLVMBuildIntCast2(unit->builder, index, unit->i32, true, "");
}

static Offset add_term(Unit *unit, Offset offset, LLVMValueRef index, uint64_t scale) {
  index = without_factor(index, &scale);
  if (!scale)
    return offset;
  index = narrow_index(unit, index);
  if (!offset.index)
    return (Offset){index, (int64_t)scale, offset.constant};
  uint64_t common = scale;
  if (offset.scale != (int64_t)scale) {
    int shift = __builtin_ctzll((uint64_t)offset.scale | scale);
    offset.index = times(unit, offset.index, (uint64_t)(offset.scale >> shift));
    index = times(unit, index, (uint64_t)((int64_t)scale >> shift));
    common = UINT64_C(1) << shift;
  }
  return (Offset){LLVMBuildAdd(unit->builder, offset.index, index, ""), (int64_t)common,
                  offset.constant};
}

static Place place_after_index(Unit *unit, Place place, LLVMValueRef index, uint64_t scale) {
  if (place.root) {
    place.offset = add_term(unit, place.offset, index, scale);
    return place;
  }
  index = LLVMBuildIntCast2(unit->builder, index, unit->size_type, true, "");
  LLVMValueRef bytes = LLVMBuildSExt(unit->builder, times(unit, index, scale), unit->i64, "");
  return (Place){.address = LLVMBuildAdd(unit->builder, place.address, bytes, "")};
}

Place place_after_bytes(Pointers *pointers, Place place, uint64_t bytes) {
  if (pointers->unit->size_type == pointers->unit->i32)
    bytes = (uint64_t)(int64_t)(int32_t)bytes;
  if (place.address)
    place.address = plus(pointers->unit, place.address, bytes);
  else
    place.offset.constant = (int64_t)((uint64_t)place.offset.constant + bytes);
  return place;
}

Place place_after_gep(Pointers *pointers, Place place, LLVMValueRef gep) {
  Unit *unit = pointers->unit;
  LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
  uint64_t bytes = 0;
  for (unsigned i = 1, count = (unsigned)LLVMGetNumOperands(gep); i < count; i++) {
    LLVMValueRef index = LLVMGetOperand(gep, i);
    if (i > 1 && is_struct(type)) {
      unsigned member = (unsigned)LLVMConstIntGetZExtValue(index);
      bytes += LLVMOffsetOfElement(unit->layout, type, member);
      type = member_type(type, member);
      continue;
    }
    type = i > 1 ? LLVMGetElementType(type) : type;
    if (LLVMIsAConstantInt(index))
      bytes += (uint64_t)LLVMConstIntGetSExtValue(index) * size_of(unit, type);
    else
      place = place_after_index(unit, place, index, size_of(unit, type));
  }
  // A 32-bit product that may wrap cannot be divided by its factor later.
  if (place.offset.index && unit->size_type == unit->i32 && !LLVMIsInBounds(gep))
    place.offset = (Offset){build_offset(unit, place.offset), 1, 0};
  return place_after_bytes(pointers, place, bytes);
}

uint32_t id_of(Pointers *pointers, Root *root) {
  if (!root->id)
    root->id = pointers->next_id++;
  return root->id;
}

uint32_t address_bias(const Pointers *pointers) {
  return UINT32_C(1) << (pointers->id_shift - 4); // a sixteenth of a root's addresses
}

static LLVMValueRef build_biased(Pointers *pointers, Offset offset) {
  offset.constant += address_bias(pointers);
  return build_offset(pointers->unit, offset);
}

Place place_within(Pointers *pointers, Place place, Root *root) {
  Unit *unit = pointers->unit;
  if (root->kind == ROOT_DEVICE)
    return (Place){root, .address = place.address};
  if (place.root)
    return place;
  LLVMValueRef low = LLVMBuildTrunc(unit->builder, place.address, unit->i32, "");
  int64_t constant = -(int64_t)address_bias(pointers);
  if (LLVMIsAConstantInt(low))
    return (Place){root, .offset.constant = constant + (int64_t)LLVMConstIntGetZExtValue(low)};
  return (Place){root, .offset = {low, 1, constant}};
}

static LLVMValueRef shifted(Unit *unit, LLVMOpcode opcode, LLVMValueRef value, uint32_t bits) {
  return LLVMBuildBinOp(unit->builder, opcode, value, low_bits(LLVMTypeOf(value), bits), "");
}

LLVMValueRef build_address(Pointers *pointers, Place place) {
  Unit *unit = pointers->unit;
  if (place.address)
    return place.address;
  LLVMValueRef low =
      LLVMBuildZExt(unit->builder, build_biased(pointers, place.offset), unit->i64, "");
  return plus(unit, low, (uint64_t)id_of(pointers, place.root) << 32);
}

LLVMValueRef build_id(Pointers *pointers, Place place) {
  Unit *unit = pointers->unit;
  if (!place.address)
    return low_bits(unit->i32, id_of(pointers, place.root));
  return LLVMBuildTrunc(unit->builder, shifted(unit, LLVMLShr, place.address, 32), unit->i32, "");
}

LLVMTypeRef carrier_type(const Pointers *pointers, const Root *root) {
  return root ? pointers->unit->i32 : pointers->unit->i64;
}

LLVMValueRef build_carrier(Pointers *pointers, Place place, Root *root) {
  return root ? build_offset(pointers->unit, place_within(pointers, place, root).offset)
              : build_address(pointers, place);
}

Place carried_place(LLVMValueRef carrier, Root *root) {
  return root ? (Place){root, .offset = {carrier, 1, 0}} : (Place){.address = carrier};
}

LLVMValueRef build_integer(Pointers *pointers, Place place) {
  Unit *unit = pointers->unit;
  if (unit->size_type == unit->i64)
    return build_address(pointers, place);
  if (place.root)
    return plus(unit, build_biased(pointers, place.offset),
                (uint64_t)id_of(pointers, place.root) << pointers->id_shift);
  // Rounding the id makes an offset that went below zero borrow from it, as in a flat memory.
  LLVMValueRef id = build_id(pointers, (Place){.address = plus(unit, place.address, INT32_MAX)});
  return LLVMBuildAdd(unit->builder, shifted(unit, LLVMShl, id, pointers->id_shift),
                      LLVMBuildTrunc(unit->builder, place.address, unit->i32, ""), "");
}

Place place_of_integer(Pointers *pointers, LLVMValueRef integer) {
  Unit *unit = pointers->unit;
  LLVMBuilderRef builder = unit->builder;
  integer = LLVMBuildIntCast2(builder, integer, unit->size_type, false, "");
  if (unit->size_type == unit->i64)
    return (Place){.address = integer};
  integer = LLVMBuildZExt(builder, integer, unit->i64, "");
  LLVMValueRef id = shifted(unit, LLVMLShr, integer, pointers->id_shift);
  LLVMValueRef mask = low_bits(unit->i64, (UINT64_C(1) << pointers->id_shift) - 1);
  LLVMValueRef low = LLVMBuildAnd(builder, integer, mask, "");
  return (Place){.address = LLVMBuildOr(builder, shifted(unit, LLVMShl, id, 32), low, "")};
}

static LLVMIntPredicate unsigned_form(LLVMIntPredicate predicate) {
  return predicate >= LLVMIntSGT ? predicate - LLVMIntSGT + LLVMIntUGT : predicate;
}

LLVMValueRef build_comparison(Pointers *pointers, LLVMIntPredicate predicate, Place a, Place b) {
  LLVMValueRef (*key)(Pointers *, Place) = build_address;
  if (a.root && a.root == b.root) {
    LLVMValueRef left = build_biased(pointers, a.offset);
    LLVMValueRef right = build_biased(pointers, b.offset);
    return LLVMBuildICmp(pointers->unit->builder, unsigned_form(predicate), left, right, "");
  }
  // Different roots, or a root and null, compare as their ids do, which are constants.
  if ((a.root && (b.root || LLVMIsNull(b.address))) || (b.root && LLVMIsNull(a.address)))
    key = build_id;
  LLVMValueRef left = key(pointers, a);
  return LLVMBuildICmp(pointers->unit->builder, predicate, left, key(pointers, b), "");
}
