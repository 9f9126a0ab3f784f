#include "lowering/vulkan/pointers/address.h"

#include "lowering/build/edit.h"
#include "lowering/build/variables.h"
#include "utils/llvm/enumerators.h"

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

LLVMValueRef build_offset(Unit *unit, ScaledOffset offset) {
  if (!offset.index)
    return low_bits(unit->i32, (uint64_t)offset.constant);
  return plus(unit, times(unit, offset.index, (uint64_t)offset.scale), (uint64_t)offset.constant);
}

LLVMValueRef build_quotient(Unit *unit, ScaledOffset offset, uint32_t size) {
  int shift = __builtin_ctz(size);
  if (offset.scale % size)
    return LLVMBuildLShr(unit->builder, build_offset(unit, offset), const_integer(unit->i32, shift),
                         "");
  return build_offset(
      unit, (ScaledOffset){offset.index, offset.scale >> shift, offset.constant >> shift});
}

// Whether `value` is that operation on 64 bits with a constant, and which.
static bool applies(LLVMValueRef value, LLVMOpcode opcode, uint64_t *constant) {
  if (!LLVMIsAInstruction(value) || LLVMGetInstructionOpcode(value) != opcode ||
      !is_integer_of(LLVMTypeOf(value), 64) || !LLVMIsAConstantInt(LLVMGetOperand(value, 1)))
    return false;
  *constant = LLVMConstIntGetZExtValue(LLVMGetOperand(value, 1));
  return true;
}

// Moves a constant factor from a 64-bit index to its scale, to learn the alignment. Only the low
// word of the result counts, so LLVM's form of (int)x * 4, which is x << 32 >> 30, gives x.
static LLVMValueRef without_factor(LLVMValueRef index, uint64_t *scale) {
  uint64_t by, down;
  if (applies(index, LLVMAShr, &down) && down <= 32 &&
      applies(LLVMGetOperand(index, 0), LLVMShl, &by) && by == 32) {
    *scale <<= by - down;
    return LLVMGetOperand(LLVMGetOperand(index, 0), 0);
  }
  if (applies(index, LLVMMul, &by))
    *scale *= by;
  else if (applies(index, LLVMShl, &by))
    *scale <<= by % 64;
  else
    return index;
  return LLVMGetOperand(index, 0);
}

static LLVMValueRef without_extension(const Unit *unit, LLVMValueRef index) {
  bool extends = LLVMIsASExtInst(index) || LLVMIsAZExtInst(index);
  return extends && LLVMTypeOf(LLVMGetOperand(index, 0)) == unit->i32 ? LLVMGetOperand(index, 0)
                                                                      : index;
}

// The constant that an index adds last, or NULL. LLVM writes 2 * i + 1 with `or`, in which a driver
// does not see the neighbour of 2 * i, and so does not merge their accesses.
static LLVMValueRef constant_term(const Unit *unit, LLVMValueRef index) {
  LLVMOpcode opcode = LLVMIsAInstruction(index) ? LLVMGetInstructionOpcode(index) : 0;
  bool adds = opcode == LLVMAdd || (opcode == LLVMOr && LLVMGetIsDisjoint(index));
  bool is_wide = LLVMTypeOf(index) == unit->i32 || LLVMTypeOf(index) == unit->i64;
  return adds && is_wide ? LLVMIsAConstantInt(LLVMGetOperand(index, 1)) : NULL;
}

static ScaledOffset add_term(Unit *unit, ScaledOffset offset, LLVMValueRef index, uint64_t scale) {
  index = without_extension(unit, without_factor(index, &scale));
  if (!scale)
    return offset;
  LLVMValueRef term = constant_term(unit, index);
  if (term) {
    offset.constant =
        (int64_t)((uint64_t)offset.constant + scale * (uint64_t)LLVMConstIntGetSExtValue(term));
    index = without_extension(unit, LLVMGetOperand(index, 0));
  }
  index = LLVMBuildIntCast2(unit->builder, index, unit->i32, true, "");
  if (!offset.index)
    return (ScaledOffset){index, (int64_t)scale, offset.constant};
  uint64_t common = scale;
  if (offset.scale != (int64_t)scale) {
    int shift = __builtin_ctzll((uint64_t)offset.scale | scale);
    offset.index = times(unit, offset.index, (uint64_t)(offset.scale >> shift));
    index = times(unit, index, (uint64_t)((int64_t)scale >> shift));
    common = UINT64_C(1) << shift;
  }
  return (ScaledOffset){LLVMBuildAdd(unit->builder, offset.index, index, ""), (int64_t)common,
                        offset.constant};
}

static Location location_after_index(Unit *unit, Location location, LLVMValueRef index,
                                     uint64_t scale) {
  if (!location.address) {
    location.offset = add_term(unit, location.offset, index, scale);
    return location;
  }
  index = LLVMBuildIntCast2(unit->builder, index, unit->size_type, true, "");
  LLVMValueRef bytes = LLVMBuildSExt(unit->builder, times(unit, index, scale), unit->i64, "");
  return (Location){.address = LLVMBuildAdd(unit->builder, location.address, bytes, "")};
}

Location location_after_bytes(Pointers *pointers, Location location, uint64_t bytes) {
  if (pointers->unit->size_type == pointers->unit->i32)
    bytes = (uint64_t)(int64_t)(int32_t)bytes;
  if (location.address)
    location.address = plus(pointers->unit, location.address, bytes);
  else
    location.offset.constant = (int64_t)((uint64_t)location.offset.constant + bytes);
  return location;
}

Location location_after_gep(Pointers *pointers, Location location, LLVMValueRef gep) {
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
      location = location_after_index(unit, location, index, size_of(unit, type));
  }
  // A 32-bit product that may wrap cannot be divided by its factor later.
  if (location.offset.index && unit->size_type == unit->i32 && !LLVMIsInBounds(gep))
    location.offset = (ScaledOffset){build_offset(unit, location.offset), 1, 0};
  return location_after_bytes(pointers, location, bytes);
}

uint32_t id_of(Pointers *pointers, Root *root) {
  if (!root->id)
    root->id = pointers->next_id++;
  return root->id;
}

uint32_t address_bias(const Pointers *pointers) {
  return UINT32_C(1) << (pointers->id_shift - 4); // a sixteenth of a root's addresses
}

static LLVMValueRef build_biased(Pointers *pointers, ScaledOffset offset) {
  offset.constant += address_bias(pointers);
  return build_offset(pointers->unit, offset);
}

Location location_within(Pointers *pointers, Location location, Root *root) {
  Unit *unit = pointers->unit;
  if (root->kind == ROOT_DEVICE)
    return (Location){root, .address = location.address};
  if (location.root)
    return location;
  if (location.id)
    return (Location){root, .offset = location.offset};
  LLVMValueRef low = LLVMBuildTrunc(unit->builder, location.address, unit->i32, "");
  int64_t constant = -(int64_t)address_bias(pointers);
  if (LLVMIsAConstantInt(low))
    return (Location){root, .offset.constant = constant + (int64_t)LLVMConstIntGetZExtValue(low)};
  return (Location){root, .offset = {low, 1, constant}};
}

static LLVMValueRef shifted(Unit *unit, LLVMOpcode opcode, LLVMValueRef value, uint32_t bits) {
  return LLVMBuildBinOp(unit->builder, opcode, value, low_bits(LLVMTypeOf(value), bits), "");
}

enum { UNTOLD = -1 }; // the default of a buffer's identity

static LLVMValueRef equals(Unit *unit, LLVMValueRef word, uint32_t constant) {
  return LLVMBuildICmp(unit->builder, LLVMIntEQ, word, low_bits(unit->i32, constant), "");
}

// The host counts a kernel's identified buffers from 1.
static LLVMValueRef build_told_id(Unit *unit, const Root *root) {
  LLVMValueRef told = build_spec_constant(unit, root->identity_id, UNTOLD);
  LLVMValueRef id = plus(unit, told, root->owner->identified.items[0]->id - 1);
  id = LLVMBuildSelect(unit->builder, equals(unit, told, 0), told, id, "");
  return LLVMBuildSelect(unit->builder, equals(unit, told, (uint32_t)UNTOLD),
                         low_bits(unit->i32, root->id), id, "");
}

LLVMValueRef build_id(Pointers *pointers, Location location) {
  Unit *unit = pointers->unit;
  if (location.id)
    return location.id;
  if (location.address)
    return LLVMBuildTrunc(unit->builder, shifted(unit, LLVMLShr, location.address, 32), unit->i32,
                          "");
  return location.root->is_identified ? build_told_id(unit, location.root)
                                      : low_bits(unit->i32, id_of(pointers, location.root));
}

Halves build_halves(Pointers *pointers, Location location) {
  Unit *unit = pointers->unit;
  LLVMValueRef id = build_id(pointers, location);
  if (location.address)
    return (Halves){id, LLVMBuildTrunc(unit->builder, location.address, unit->i32, "")};
  if (location.id || !location.root->is_identified)
    return (Halves){id, build_biased(pointers, location.offset)};
  LLVMValueRef bias = LLVMBuildSelect(unit->builder, equals(unit, id, 0), id,
                                      low_bits(unit->i32, address_bias(pointers)), "");
  return (Halves){id, LLVMBuildAdd(unit->builder, build_offset(unit, location.offset), bias, "")};
}

Location location_of_halves(const Pointers *pointers, Halves halves) {
  return (Location){.id = halves.id, .offset = {halves.low, 1, -(int64_t)address_bias(pointers)}};
}

static bool may_share_ids(const Kernel *kernel) { return kernel && kernel->identified.count > 1; }

static Halves build_order_halves(Pointers *pointers, const Kernel *kernel, Location location) {
  Unit *unit = pointers->unit;
  Halves halves = build_halves(pointers, location);
  if (!may_share_ids(kernel) || LLVMIsAConstant(halves.id))
    return halves;
  const Root *first = kernel->identified.items[0];
  LLVMValueRef shares =
      equals(unit, build_spec_constant(unit, first->identity_id, UNTOLD), (uint32_t)UNTOLD);
  if (!location.root) {
    LLVMValueRef position = plus(unit, halves.id, -(uint64_t)first->id);
    LLVMValueRef is_identified = LLVMBuildICmp(unit->builder, LLVMIntULT, position,
                                               low_bits(unit->i32, kernel->identified.count), "");
    shares = LLVMBuildAnd(unit->builder, shares, is_identified, "");
  }
  halves.id = LLVMBuildSelect(unit->builder, shares, low_bits(unit->i32, first->id), halves.id, "");
  return halves;
}

// As an integer of `type`, with the id from bit `shift` up.
static LLVMValueRef join_halves(Unit *unit, Halves halves, LLVMTypeRef type, uint32_t shift) {
  LLVMValueRef low = LLVMBuildZExt(unit->builder, halves.low, type, "");
  LLVMValueRef id = LLVMBuildZExt(unit->builder, halves.id, type, "");
  return LLVMBuildAdd(unit->builder, low, shifted(unit, LLVMShl, id, shift), "");
}

LLVMValueRef build_address(Pointers *pointers, Location location) {
  if (location.address)
    return location.address;
  return join_halves(pointers->unit, build_halves(pointers, location), pointers->unit->i64, 32);
}

LLVMTypeRef carrier_type(const Pointers *pointers, const Root *root) {
  return root ? pointers->unit->i32 : pointers->unit->i64;
}

LLVMValueRef build_carrier(Pointers *pointers, Location location, Root *root) {
  return root ? build_offset(pointers->unit, location_within(pointers, location, root).offset)
              : build_address(pointers, location);
}

Location carried_location(LLVMValueRef carrier, Root *root) {
  return root ? (Location){root, .offset = {carrier, 1, 0}} : (Location){.address = carrier};
}

LLVMValueRef build_integer(Pointers *pointers, Location location) {
  Unit *unit = pointers->unit;
  if (unit->size_type == unit->i64)
    return build_address(pointers, location);
  if (!location.address)
    return join_halves(unit, build_halves(pointers, location), unit->i32, pointers->id_shift);
  // Rounding the id makes an offset that went below zero borrow from it, as in a flat memory.
  LLVMValueRef id =
      build_id(pointers, (Location){.address = plus(unit, location.address, INT32_MAX)});
  return LLVMBuildAdd(unit->builder, shifted(unit, LLVMShl, id, pointers->id_shift),
                      LLVMBuildTrunc(unit->builder, location.address, unit->i32, ""), "");
}

LLVMValueRef build_order_integer(Pointers *pointers, const Kernel *kernel, Location location) {
  Unit *unit = pointers->unit;
  return join_halves(unit, build_order_halves(pointers, kernel, location), unit->size_type,
                     pointers->id_shift);
}

Location location_of_integer(Pointers *pointers, LLVMValueRef integer) {
  Unit *unit = pointers->unit;
  LLVMBuilderRef builder = unit->builder;
  integer = LLVMBuildIntCast2(builder, integer, unit->size_type, false, "");
  if (unit->size_type == unit->i64)
    return (Location){.address = integer};
  integer = LLVMBuildZExt(builder, integer, unit->i64, "");
  LLVMValueRef id = shifted(unit, LLVMLShr, integer, pointers->id_shift);
  LLVMValueRef mask = low_bits(unit->i64, (UINT64_C(1) << pointers->id_shift) - 1);
  LLVMValueRef low = LLVMBuildAnd(builder, integer, mask, "");
  return (Location){.address = LLVMBuildOr(builder, shifted(unit, LLVMShl, id, 32), low, "")};
}

static LLVMValueRef compare_halves(Unit *unit, LLVMIntPredicate predicate, Halves a, Halves b) {
  LLVMValueRef same_id = LLVMBuildICmp(unit->builder, LLVMIntEQ, a.id, b.id, "");
  LLVMValueRef by_id = LLVMBuildICmp(unit->builder, predicate, a.id, b.id, "");
  if (LLVMIsNull(same_id))
    return by_id;
  LLVMValueRef by_low =
      LLVMBuildICmp(unit->builder, unsigned_predicate(predicate), a.low, b.low, "");
  return LLVMBuildSelect(unit->builder, same_id, by_low, by_id, "");
}

static bool is_computed_address(Location location) {
  return location.address && !LLVMIsAConstant(location.address);
}

LLVMValueRef build_comparison(Pointers *pointers, const Kernel *kernel, LLVMIntPredicate predicate,
                              Location a, Location b) {
  Unit *unit = pointers->unit;
  if (a.root && a.root == b.root) {
    LLVMValueRef left = build_biased(pointers, a.offset);
    LLVMValueRef right = build_biased(pointers, b.offset);
    return LLVMBuildICmp(unit->builder, unsigned_predicate(predicate), left, right, "");
  }
  if (predicate == LLVMIntEQ || predicate == LLVMIntNE)
    kernel = NULL;
  if (!may_share_ids(kernel) && (is_computed_address(a) || is_computed_address(b))) {
    LLVMValueRef left = build_address(pointers, a);
    return LLVMBuildICmp(unit->builder, predicate, left, build_address(pointers, b), "");
  }
  Halves left = build_order_halves(pointers, kernel, a);
  return compare_halves(unit, predicate, left, build_order_halves(pointers, kernel, b));
}
