// Keeps each integer of a width that SPIR-V lacks, below 64 bits, in an i32 or an i64 whose upper
// bits are zero. An operation that may set them is followed by a mask, and one that reads a sign
// is preceded by its extension. Memory is touched only in the bytes that LLVM gives the type.
#include "lowering/legalize/split.h"

static LLVMTypeRef container_of(Unit *unit, LLVMTypeRef type) {
  if (!(type_needs(unit, type) & NEED_ODD_INTEGERS))
    return type;
  return integers_like(unit, width_of(unit, type) < 32 ? 32 : 64, type);
}

static Types part_types(Unit *unit, LLVMTypeRef type) {
  return one_part_type(unit, container_of(unit, type));
}

static Values constant_parts(Unit *unit, LLVMValueRef constant) {
  LLVMTypeRef container = container_of(unit, LLVMTypeOf(constant));
  return one_part(unit, LLVMBuildZExt(unit->builder, constant, container, ""));
}

// Clears the bits of a container that `type` does not have.
static LLVMValueRef build_masked(Unit *unit, LLVMValueRef value, LLVMTypeRef type) {
  if (LLVMTypeOf(value) == type)
    return value;
  return build_op(unit, LLVMAnd, value,
                  const_low_bits(unit, LLVMTypeOf(value), width_of(unit, type)));
}

static LLVMValueRef widened_operand(Split *split, LLVMValueRef user, unsigned index) {
  Unit *unit = split->unit;
  LLVMValueRef value = only_part(split, user, index);
  if (value == operand(user, index) || !reads_signed(user, index))
    return value;
  unsigned spare =
      width_of(unit, LLVMTypeOf(value)) - width_of(unit, LLVMTypeOf(operand(user, index)));
  return build_op_by(unit, LLVMAShr, build_op_by(unit, LLVMShl, value, spare), spare);
}

static LLVMValueRef build_widened(Split *split, LLVMValueRef old) {
  Unit *unit = split->unit;
  Values operands = new_values(unit, (unsigned)LLVMGetNumOperands(old));
  for (unsigned i = 0; i < operands.count; i++)
    operands.items[i] = widened_operand(split, old, i);
  if (LLVMIsABinaryOperator(old)) // a copy's promise not to wrap would be about the wrong width
    return build_op(unit, LLVMGetInstructionOpcode(old), operands.items[0], operands.items[1]);
  if (LLVMIsAICmpInst(old))
    return build_icmp(unit, LLVMGetICmpPredicate(old), operands.items[0], operands.items[1]);
  return build_like(unit, old, container_of(unit, LLVMTypeOf(old)), operands);
}

// Loads or stores the bytes of `type` in pieces of 8, 4, 2 and 1. `stored` is NULL for a load.
static LLVMValueRef build_access(Unit *unit, LLVMTypeRef type, Place place, LLVMValueRef stored) {
  LLVMValueRef loaded = LLVMConstNull(container_of(unit, type));
  unsigned width = width_of(unit, LLVMTypeOf(loaded));
  unsigned bits = 8 * (unsigned)LLVMStoreSizeOfType(unit->layout, type);
  for (unsigned done = 0, piece = width; done < bits; done += piece) {
    while (done + piece > bits)
      piece /= 2;
    Place at = place_at_offset(unit, place, done / 8);
    if (stored) {
      build_store(unit, build_bit_field(unit, stored, done, piece), at);
      continue;
    }
    LLVMValueRef part = build_load(unit, LLVMIntTypeInContext(unit->llvm, piece), at);
    part = build_op_by(unit, LLVMShl, build_resize(unit, part, width, false), done);
    loaded = build_op(unit, LLVMOr, loaded, part);
  }
  return width_of(unit, type) % 8 ? build_masked(unit, loaded, type) : loaded;
}

// On a device with halves but no 16-bit integers, a word and a pair of halves share their bits.
static LLVMValueRef build_half_bitcast(Unit *unit, LLVMValueRef value, LLVMTypeRef type) {
  LLVMTypeRef pair = LLVMVectorType(LLVMHalfTypeInContext(unit->llvm), 2);
  LLVMValueRef result = LLVMGetPoison(type);
  for (unsigned i = 0; i < lanes_of(type); i++) {
    LLVMValueRef lane = build_lane(unit, value, i);
    if (is_float(scalar_of(type)))
      lane = build_lane(unit, LLVMBuildBitCast(unit->builder, lane, pair, ""), 0);
    else
      lane = LLVMBuildBitCast(unit->builder, build_with_lane(unit, LLVMConstNull(pair), 0, lane),
                              unit->i32, "");
    result = build_with_lane(unit, result, i, lane);
  }
  return result;
}

static LLVMValueRef rewrite_value(Split *split, LLVMValueRef old) {
  Unit *unit = split->unit;
  LLVMTypeRef type = LLVMTypeOf(old);
  LLVMOpcode opcode = LLVMGetInstructionOpcode(old);
  if (instruction_needs(unit, old) & (NEED_BITCASTS | NEED_ATOMICS))
    return NULL;
  switch (opcode) {
  case LLVMTrunc:
  case LLVMZExt:
  case LLVMSExt: {
    LLVMValueRef value = build_resize(unit, widened_operand(split, old, 0),
                                      width_of(unit, container_of(unit, type)), opcode == LLVMSExt);
    return opcode == LLVMZExt ? value : build_masked(unit, value, type);
  }
  case LLVMBitCast:
    if (!is_float(scalar_of(type)) && !is_float(scalar_of(LLVMTypeOf(operand(old, 0)))))
      return build_widened(split, old);
    return build_half_bitcast(unit, only_part(split, old, 0), container_of(unit, type));
  case LLVMLoad:
    return build_access(unit, type, place_of_access(old), NULL);
  case LLVMStore:
    return build_access(unit, LLVMTypeOf(operand(old, 0)), place_of_access(old),
                        only_part(split, old, 0));
  case LLVMSwitch:
    widen_switch(unit, old, only_part(split, old, 0));
    return old;
  case LLVMAdd:
  case LLVMSub:
  case LLVMMul:
  case LLVMShl:
  case LLVMAShr:
  case LLVMSDiv:
  case LLVMSRem:
  case LLVMFPToSI:
  case LLVMPtrToInt:
  case LLVMFreeze:
    return build_masked(unit, build_widened(split, old), type);
  case LLVMCall:
  case LLVMRet:
  case LLVMExtractValue:
  case LLVMInsertValue:
    return NULL;
  default:
    return build_widened(split, old);
  }
}

static Values rewrite(Split *split, LLVMValueRef old) {
  LLVMValueRef value = rewrite_value(split, old);
  return value ? one_part(split->unit, value) : refuse_split(split, old);
}

SPLITTING_PASS(odd_integers_pass, "odd-integers", NEED_ODD_INTEGERS, part_types, constant_parts,
               rewrite);
